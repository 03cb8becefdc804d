// Which beats of an estimate are right, and where it goes wrong. Times are in ascending order.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/base/music.hpp"

namespace agogic {

/// The customary tolerance of the F-measure, to either side.
inline constexpr double kHitWindowSeconds = 0.07;

/// The index of the other list's beat that each beat is paired with.
struct BeatMatching {
  static constexpr int kUnpaired = -1;
  std::vector<int> of_reference;  ///< kUnpaired is a miss.
  std::vector<int> of_estimate;   ///< kUnpaired is an extra.
  int hits = 0;
};

/// A largest one-to-one pairing of beats that are no further apart than the window.
BeatMatching match_beats(std::span<const double> reference, std::span<const double> estimate,
                         double window_seconds = kHitWindowSeconds);

struct Stretch {
  double from_seconds = 0;
  double to_seconds = 0;
  int errors = 0;  ///< Misses and extras.
};

/// Where the estimate fails, by time: each stretch has three errors or more, and three hits in a row end it.
std::vector<Stretch> failing_stretches(const Beats& reference, const Beats& estimate,
                                       double window_seconds = kHitWindowSeconds);

/// Where any two of the lists fail against each other, by time and without overlap.
std::vector<Stretch> disagreements(std::span<const Beats> lists, double window_seconds = kHitWindowSeconds);

/// For each query, the index of the nearest of `times`, which is not empty. The earliest wins a tie.
std::vector<std::size_t> nearest_indices(std::span<const double> times, std::span<const double> queries);

}  // namespace agogic
