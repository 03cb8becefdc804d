// The comparison paper's measures of how hard a performance is to track.
#pragma once

#include <span>

#include "core/base/grid.hpp"

namespace agogic {

struct Difficulty {
  double rci = kMissing;  ///< Rhythmic complexity index: 0 (an event on each beat only) to 1.
  double mean_interval_seconds = kMissing;
  double deviation_seconds = kMissing;  ///< The standard deviation of the beat intervals.
  double deviation_share = kMissing;    ///< The same over their mean.
  int beats_with_event = 0;
  int empty_beats = 0;
  int off_beat_events = 0;
};

/// Of ascending times in seconds (see `event_times`). An event is on a beat if within 70 ms of it.
/// Without events there is no RCI; with fewer than two beats, nothing is defined.
Difficulty difficulty(std::span<const double> beats, std::span<const double> events);

}  // namespace agogic
