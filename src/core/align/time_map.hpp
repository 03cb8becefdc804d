// The performance's time as a function of the reference's, along one segment of an alignment.
#pragma once

#include <span>
#include <vector>

#include "core/align/alignment.hpp"

namespace agogic {

struct TimePair {
  double reference_seconds = 0;
  double performance_seconds = 0;
};

/// The onsets of each link, in the order of the reference.
std::vector<TimePair> linked_onsets(std::span<const NoteLink> links, std::span<const Note> reference,
                                    std::span<const Note> performance);

/// The indices of a longest strictly increasing subsequence; kMissing is never in it.
std::vector<int> longest_increasing(std::span<const double> values);

/// Increasing and piecewise linear, with a knot on each chord.
class TimeMap {
 public:
  /// `onsets` are in the order of the reference, and not empty.
  explicit TimeMap(std::span<const TimePair> onsets);

  /// Beyond the knots, it goes on at the tempo of the nearest.
  double performance_seconds(double reference_seconds) const;

  /// The performed time to the nearest knot, which says how much of the answer is a guess.
  double gap_seconds(double reference_seconds) const;

 private:
  std::vector<TimePair> knots_;
};

}  // namespace agogic
