#pragma once

#include <span>

namespace agogic {

/// How annotated beats fit the notes when all are moved alike. A beat is "on" an event within 20 ms.
struct OffsetFit {
  double shift_seconds = 0;  ///< What to add to the beats to put the most on events; at most 30 s either way.
  double on_events = 0;      ///< How many are on events as they stand.
  double when_shifted = 0;
  double by_chance = 0;  ///< The mean over all shifts.
};

/// Of ascending times.
OffsetFit fit_offset(std::span<const double> beats, std::span<const double> events);

}  // namespace agogic
