#pragma once

#include "core/base/music.hpp"

namespace agogic {

/// Evenly spaced beats.
inline Beats pulse(double first_seconds, double period_seconds, int count) {
  Beats beats;
  for (int i = 0; i < count; ++i) beats.push_back({first_seconds + i * period_seconds});
  return beats;
}

/// A short note on each beat.
inline Sequence notes_on(const Beats& beats) {
  Sequence sequence;
  for (const Beat& beat : beats) sequence.notes.push_back({beat.seconds, 0.1, 0.1});
  return sequence;
}

}  // namespace agogic
