// What the chords between two beats say of the period and the phase that those beats imply for them.
#pragma once

#include <optional>

#include "core/learned/evidence.hpp"

namespace agogic::learned {

/// Weighted log probabilities, 0 at best. The voters are the chords from `first` up to, but not with, `last`.
class Votes {
 public:
  /// An expected period adds a preference to every chord's vote.
  Votes(const BeatEvidence& evidence, std::optional<double> expected_period_seconds);

  /// `octaves` above kShortestPeriodSeconds. Takes constant time.
  double for_period(int first, int last, double octaves) const;

  double for_phase(int first, int last, double beat_seconds, double period_seconds) const;

  /// The total weight of the votes before a chord.
  double weight_before(int chord) const { return weight_sums_[chord]; }

 private:
  std::vector<double> seconds_;
  std::vector<std::array<float, kPhaseBins>> phase_;
  std::vector<std::array<double, kPeriodBins>> period_sums_;
  std::vector<double> weight_sums_;
};

}  // namespace agogic::learned
