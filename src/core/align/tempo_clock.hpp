// Following the tempo of a performance against a reference, link by link.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "core/align/time_map.hpp"

namespace agogic {

class TempoClock {
 public:
  static constexpr float kChordSeconds = 0.04F;

  TempoClock() = default;

  /// Stands at `now`, with the tempo that would bring it to `later`.
  TempoClock(TimePair now, TimePair later)
      : now_(now),
        reference_span_(
            kMemorySeconds *
            static_cast<float>((later.reference_seconds - now.reference_seconds + kChordSeconds) /
                               (later.performance_seconds - now.performance_seconds + kChordSeconds))) {}

  /// How unlikely these onsets are to be the same note: Student's t, on a scale that grows with the interval,
  /// so that a fermata costs little more than rubato.
  float timing_cost(TimePair onsets) const {
    const auto [written, expected, played] = intervals_to(onsets);
    const float error =
        (played - expected) / (kSpreadSeconds + kRubato * (std::abs(expected) + std::abs(played)));
    return kTailWeight * rough_log2(1 + error * error);
  }

  void advance(TimePair onsets) {
    const auto [written, expected, played] = intervals_to(onsets);
    if (written < -kChordSeconds) return;  // A straggler says little about the beat.
    // A note of the same chord moves the clock halfway to itself, and a later one all the way.
    const float gain = 1 - 0.5F * kChordSeconds / (kChordSeconds + std::abs(expected));
    const float step = expected + gain * (played - expected);
    now_ = {onsets.reference_seconds, now_.performance_seconds + step};
    if (written <= 0) return;
    const float fading = kMemorySeconds / (kMemorySeconds + expected);
    reference_span_ = fading * (reference_span_ + written);
    performance_span_ =
        fading * (performance_span_ + std::clamp(step, expected / 4, 3 * expected + kChordSeconds));
  }

 private:
  // Chosen on asap/train.
  static constexpr float kSpreadSeconds = 0.04F;
  static constexpr float kRubato = 0.15F;
  static constexpr float kTailWeight = 1.4F;
  static constexpr float kMemorySeconds = 1;

  struct Intervals {
    float written;   ///< In the reference.
    float expected;  ///< The same at the performance's tempo.
    float played;
  };

  Intervals intervals_to(TimePair onsets) const {
    const auto written = static_cast<float>(onsets.reference_seconds - now_.reference_seconds);
    return {written, written * performance_span_ / reference_span_,
            static_cast<float>(onsets.performance_seconds - now_.performance_seconds)};
  }

  /// Within 0.09 of the base-2 logarithm. Unlike std::log2 it is fast, and the same on every platform.
  static float rough_log2(float value) {
    return static_cast<float>(std::bit_cast<std::int32_t>(value)) * 0x1p-23F - 127;
  }

  TimePair now_;
  /// Fading sums of the intervals passed, whose ratio is the tempo.
  float reference_span_ = kMemorySeconds;
  float performance_span_ = kMemorySeconds;
};

}  // namespace agogic
