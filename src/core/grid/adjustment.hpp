// Changing the metrical level or the bar lines of a whole grid.
#pragma once

#include <span>

#include "core/base/grid.hpp"
#include "core/base/music.hpp"

namespace agogic {

/// Applied in the order of the fields. The default changes nothing.
struct GridAdjustment {
  bool off_beat = false;  ///< Moves every beat half a beat later.
  int shift_beats = 0;  ///< Moves the bar lines later (earlier if negative), and so picks what halving keeps.
  int doublings = 0;    ///< 1 doubles the number of beats, -1 halves it; from -3 to 3.
  int beats_per_bar = 0;  ///< Bars anew from the first downbeat; 0 keeps the bars.

  bool operator==(const GridAdjustment&) const = default;
};

/// A new beat between two others is put on an onset near the middle, from the notes of the member with the
/// row's id. Where there is none it is interpolated, and is then marked as doubtful. Doubling keeps the bar
/// lines. Halving keeps them if the usual bar has an even number of beats, four or more, and otherwise joins
/// bars in pairs.
BeatGrid adjust_grid(BeatGrid grid, const GridAdjustment& adjustment, std::span<const Performance> members);

}  // namespace agogic
