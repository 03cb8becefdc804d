// The same performance counted at another metrical level.
#pragma once

#include "core/learned/tracker.hpp"

namespace agogic::learned {

/// The beats at a level, from those found: some of them, or more between them. The bars stay as they are
/// where they can.
Beats at_level(const Beats& found, BeatLevel level, const BeatEvidence& evidence);

/// The level whose period is nearest to `period_seconds` near the start of the beats.
BeatLevel level_with_period(const Beats& found, double period_seconds);

/// The share of the network's belief about the period that falls on that of these beats.
float plausibility(const Beats& beats, const BeatEvidence& evidence);

/// The levels that the music offers: the one found, one slower and one faster.
std::array<BeatLevel, 3> natural_levels(const Beats& found, const BeatEvidence& evidence);

const char* name_of(BeatLevel level);

/// Puts each fixed beat in place of the nearest beat, or between two if it is far from both.
Beats with_fixed_beats(const Beats& beats, const Beats& fixed);

}  // namespace agogic::learned
