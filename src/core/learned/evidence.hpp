// What the network says of each onset: the input of the decoder.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace agogic {

inline constexpr int kPhaseBins = 24;  ///< Resolves halves, thirds, quarters, sixths and eighths of a beat.
inline constexpr int kPeriodBins = 41;
inline constexpr int kPeriodBinsPerOctave = 8;
inline constexpr double kShortestPeriodSeconds = 0.15;  ///< Of bin 0; the last bin is 4.8 s.
inline constexpr int kLongestBar = 6;                   ///< In beats.

/// The fractional bin of a beat period; outside the bins for an extreme period.
inline double period_bin(double seconds) {
  return kPeriodBinsPerOctave * std::log2(seconds / kShortestPeriodSeconds);
}

/// Probabilities for one chord, that is, for notes struck together. Each array sums to 1.
struct OnsetEvidence {
  double seconds = 0;
  float beat = 0;      ///< That a beat falls here.
  float downbeat = 0;  ///< That a bar begins here.
  /// The rest describe the beat that falls here, or else the last one before.
  std::array<float, kPhaseBins> phase{};      ///< Bin i: i / kPhaseBins of the way to the next beat.
  std::array<float, kPeriodBins> period{};    ///< The time from that beat to the next; see period_bin.
  std::array<float, kLongestBar> position{};  ///< Bin i: it is beat i + 1 of its bar.
  std::array<float, kLongestBar> metre{};     ///< Bin i: its bar has i + 1 beats.
};

/// In strictly increasing time.
using BeatEvidence = std::vector<OnsetEvidence>;

/// A chord this near to a beat is struck on it. Playing to a click is mostly as close.
inline constexpr double kOnBeatSeconds = 0.035;

/// The first chord on or after a beat.
inline BeatEvidence::const_iterator first_onset_from(const BeatEvidence& evidence, double beat_seconds) {
  return std::ranges::lower_bound(evidence, beat_seconds - kOnBeatSeconds, {}, &OnsetEvidence::seconds);
}

/// The chord nearest to a time, or null if there is none within reach.
inline const OnsetEvidence* onset_at(const BeatEvidence& evidence, double seconds,
                                     double reach_seconds = kOnBeatSeconds) {
  auto onset = std::ranges::lower_bound(evidence, seconds, {}, &OnsetEvidence::seconds);
  if (onset != evidence.begin() &&
      (onset == evidence.end() || seconds - onset[-1].seconds < onset->seconds - seconds))
    --onset;
  return onset != evidence.end() && std::abs(onset->seconds - seconds) <= reach_seconds ? &*onset : nullptr;
}

}  // namespace agogic
