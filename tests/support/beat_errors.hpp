// Sorts a tracker's misses and extras by kind.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "core/learned/evidence.hpp"
#include "core/metrics/matching.hpp"

namespace agogic {

enum ErrorKind { kTooFast, kTooSlow, kDrift, kPhase, kSilent, kNearMiss };
inline constexpr std::array kErrorNames{"faster level", "slower level", "drift",
                                        "phase",        "silent beat",  "near miss"};

/// The mean of the four intervals around a beat.
inline double local_period(std::span<const double> beats, std::size_t index) {
  const std::size_t first = index - std::min<std::size_t>(index, 2);
  const std::size_t last = std::min(index + 2, beats.size() - 1);
  return (beats[last] - beats[first]) / (last - first);
}

/// What each kind takes from the F-measure. Both lists have two beats or more.
inline std::array<double, kErrorNames.size()> losses_by_kind(std::span<const double> reference,
                                                             std::span<const double> estimate,
                                                             const BeatEvidence& onsets) {
  const auto nearest = [](std::span<const double> times, double seconds) {
    return nearest_indices(times, {&seconds, 1}).front();
  };
  const auto kind_at = [&](double seconds) {
    const std::size_t truth = nearest(reference, seconds);
    const std::size_t guess = nearest(estimate, seconds);
    const double period = local_period(reference, truth);
    const double ratio = period / local_period(estimate, guess);
    if (ratio > 1.7) return kTooFast;
    if (ratio < 1 / 1.7) return kTooSlow;
    if (std::abs(std::log(ratio)) > 0.15) return kDrift;
    if (onset_at(onsets, reference[truth], kHitWindowSeconds) == nullptr) return kSilent;
    return std::abs(estimate[guess] - reference[truth]) < period / 6 ? kNearMiss : kPhase;
  };
  const BeatMatching matching = match_beats(reference, estimate);
  std::array<double, kErrorNames.size()> losses{};
  const auto count = [&](std::span<const double> beats, const std::vector<int>& partners) {
    for (std::size_t index = 0; index < beats.size(); ++index)
      if (partners[index] == BeatMatching::kUnpaired)
        losses[kind_at(beats[index])] += 1.0 / (reference.size() + estimate.size());
  };
  count(reference, matching.of_reference);
  count(estimate, matching.of_estimate);
  return losses;
}

}  // namespace agogic
