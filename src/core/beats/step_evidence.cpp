#include "core/beats/step_evidence.hpp"

#include <algorithm>
#include <cmath>

namespace agogic {
namespace {

constexpr int kCostliestRest = 3;  // In beats. A longer one costs no more, or no path would cross a pause.

}  // namespace

StepEvidence::StepEvidence(const Onsets& onsets, const PathWeights& weights, const Tuning& tuning)
    : onsets_(onsets.list),
      weights_(weights),
      tuning_(tuning),

      start_period_seconds_(onsets.start_period_seconds),
      home_log_period_(weights.usual_log_period),
      period_range_(0.2, 2.5) {  // 94 % of the training set's beats are in this range.
  if (start_period_seconds_) {
    home_log_period_ = std::log2(*start_period_seconds_);
    period_range_ = {*start_period_seconds_ / 2, *start_period_seconds_ * 2};
  }
  onset_gains_.reserve(onsets_.size());
  for (const Onset& onset : onsets_) {
    // A given start may be at a slow level, where only the accents of the bar tell the beats from the rest.
    const double gain = start_period_seconds_
                            ? weights.anchored_beat + weights.anchored_bar_accent * onset.bar_accent
                            : weights.beat;
    onset_gains_.push_back(gain + weights.accent * onset.accent);
  }
  for (int events = 1; events <= kMostDivisions; ++events) {
    const double octaves = std::log2(events) - weights.usual_log_division;
    division_cost_[events] = weights.division * events * octaves * octaves;
  }
}

double StepEvidence::of_silence(int beats) const {
  return weights_.silence * std::min(beats - 1, kCostliestRest);
}

double StepEvidence::subdivision(const BeatStep& step) const {
  if (step.to - step.from > kMostDivisions || step.beats > kMostDivisions) return 0;
  const double from_seconds = onsets_[step.from].seconds;
  const double bins_per_second = kSubdivisionBins / step.interval_seconds;
  float sum = 0;
  for (int i = step.from + 1; i < step.to; ++i)
    sum += tuning_.subdivisions[static_cast<int>((onsets_[i].seconds - from_seconds) * bins_per_second) %
                                kSubdivisionBins];
  return sum;
}

/// The cost of the metrical level. It grows with the time covered, not with the number of beats in it.
double StepEvidence::level(const BeatStep& step) const {
  const int beats = std::min(step.beats, kCostliestRest);
  const double octaves = std::abs(step.log_interval - home_log_period_);
  if (start_period_seconds_) {
    const double excess = std::max(0.0, octaves - weights_.anchor_slack);
    return weights_.anchor * excess * excess * beats * step.interval_seconds / *start_period_seconds_;
  }
  const int events = std::clamp((step.to - step.from) / step.beats, 1, kMostDivisions);
  return (weights_.tempo * octaves * octaves * step.interval_seconds + division_cost_[events]) * beats;
}

BeatStep StepEvidence::step(int from, int to, int beats) const {
  BeatStep step{.from = from, .to = to, .beats = beats, .seconds = onsets_[to].seconds};
  step.interval_seconds = (step.seconds - onsets_[from].seconds) / beats;
  step.log_interval = std::log2(step.interval_seconds);
  step.evidence = of_onset(to) + weights_.subdivision * subdivision(step) - level(step) - of_silence(beats);
  return step;
}

}  // namespace agogic
