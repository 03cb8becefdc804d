// What speaks for a step from one beat to the next, apart from its timing.
#pragma once

#include <array>
#include <utility>

#include "core/beats/onsets.hpp"

namespace agogic {

/// From one onset to a later one, as a number of beats.
struct BeatStep {
  int from = 0;
  int to = 0;
  int beats = 1;
  double seconds = 0;           ///< Of the later onset.
  double interval_seconds = 0;  ///< For each beat.
  double log_interval = 0;      ///< Its logarithm to base 2.
  double evidence = 0;
};

class StepEvidence {
 public:
  StepEvidence(const Onsets& onsets, const PathWeights& weights, const Tuning& tuning);

  BeatStep step(int from, int to, int beats) const;

  /// What any step gains by ending on this onset.
  double of_onset(int onset) const { return onset_gains_[onset]; }

  /// What a step loses for its silent beats.
  double of_silence(int beats) const;

  /// The shortest and the longest period, in seconds, that a path may suddenly take up.
  std::pair<double, double> period_range() const { return period_range_; }

 private:
  static constexpr int kMostDivisions = 32;

  double subdivision(const BeatStep& step) const;
  double level(const BeatStep& step) const;

  const std::vector<Onset>& onsets_;
  const PathWeights& weights_;
  const Tuning& tuning_;
  std::vector<double> onset_gains_;
  std::optional<double> start_period_seconds_;
  double home_log_period_;
  std::pair<double, double> period_range_;
  std::array<double, kMostDivisions + 1> division_cost_{};  ///< By the number of events in a beat.
};

}  // namespace agogic
