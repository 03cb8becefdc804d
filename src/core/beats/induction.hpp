// Tempo induction by clustering the intervals between events (Dixon 2001).
#pragma once

#include <span>
#include <vector>

namespace agogic {

struct IntervalCluster {
  double seconds = 0;  ///< The mean interval.
  int size = 0;
  double score = 0;  ///< From its own size and that of the clusters at simple ratios to it.
};

struct Induction {
  static constexpr double kBinSeconds = 0.01;
  static constexpr double kClusterWidthSeconds = 0.025;
  std::vector<int> histogram;             ///< Of the intervals up to 2.5 s between any two events, from 0.
  std::vector<IntervalCluster> clusters;  ///< By interval.
  std::vector<double> periods_seconds;    ///< The tempo hypotheses, best first: one to ten, 0.3 to 1 s.
};

/// From ascending event times.
Induction induce_tempo(std::span<const double> times);

}  // namespace agogic
