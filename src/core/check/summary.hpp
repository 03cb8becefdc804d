// Summaries of a data-set check, as in the comparison paper's Tables 1 and 2.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "core/check/check.hpp"

namespace agogic {

/// Which of the `Measures` to summarise.
enum class MeasureKind { kRho, kF, kCmlc, kCmlt, kAmlc, kAmlt, kPScore, kInformationGain, kDownbeatF };
inline constexpr int kMeasureKindCount = 9;

/// The name of its member of `Measures`: "rho", "f_measure", ...
std::string_view name_of(MeasureKind kind);
double value_of(const Measures& measures, MeasureKind kind);

/// Of the values that are defined.
struct Spread {
  int count = 0;
  double mean = kMissing;
  double deviation = kMissing;  ///< The sample standard deviation.
};

struct TrackerSummary {
  Tracker tracker = Tracker::kAgents;
  Spread score;
  std::array<int, kLevelCount> levels{};  ///< How often it chose each `Level`.
};

/// `first` minus `second`, over the performances on which both are defined.
struct PairedDifference {
  Tracker first = Tracker::kAgents;
  Tracker second = Tracker::kKalman;
  Spread difference;
  double low = kMissing;  ///< The 95 % confidence interval of the mean, by Student's t.
  double high = kMissing;
};

struct GroupSummary {
  std::string label;
  int rows = 0;
  std::vector<TrackerSummary> trackers;
  std::vector<PairedDifference> differences;  ///< For each pair of trackers.
  Spread naive;
  Spread rci;
  Spread deviation_share;
};

struct CheckSummary {
  std::vector<GroupSummary> groups;  ///< By label.
  GroupSummary all;
};

/// `labels` is empty or has a group for each row. A row whose label is empty counts in `all` alone.
CheckSummary summarise_check(std::span<const CheckRow> rows, std::span<const std::string> labels = {},
                             MeasureKind kind = MeasureKind::kRho);

}  // namespace agogic
