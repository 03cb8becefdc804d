// Descriptive statistics. Each gives kMissing where it is undefined.
#pragma once

#include <span>
#include <vector>

namespace agogic {

double mean(std::span<const double> values);

/// The sample standard deviation (divided by n - 1).
double standard_deviation(std::span<const double> values);

/// `share` runs from 0 to 1; interpolates linearly between ranks.
double quantile(std::vector<double> values, double share);

double median(std::vector<double> values);

/// The differences of successive values.
std::vector<double> differences(std::span<const double> values);

}  // namespace agogic
