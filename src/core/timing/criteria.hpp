// Information criteria, from a natural log-likelihood summed over the samples. Lower is better.
#pragma once

#include <cmath>

namespace agogic {

inline double aic(double log_likelihood, int parameters) { return 2.0 * parameters - 2 * log_likelihood; }

inline double bic(double log_likelihood, int parameters, double samples) {
  return parameters * std::log(samples) - 2 * log_likelihood;
}

}  // namespace agogic
