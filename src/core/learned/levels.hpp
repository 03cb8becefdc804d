// The same performance counted at another metrical level.
#pragma once

#include "core/learned/tracker.hpp"

namespace agogic::learned {

/// The beats at a level, from those found: some of them, or more between them. The bars stay as they are
/// where they can.
Beats at_level(const Beats& found, BeatLevel level, const BeatEvidence& evidence);

/// 2 for kDouble, 1/3 for kThird, and so on.
double beats_per_found_beat(BeatLevel level);

/// The natural level that best agrees with two given beats.
BeatLevel level_of_start(const Beats& found, const std::array<double, 2>& start,
                         const BeatEvidence& evidence);

/// The levels that the music offers: the one found, one slower and one faster.
std::array<BeatLevel, 3> natural_levels(const Beats& found, const BeatEvidence& evidence);

const char* name_of(BeatLevel level);

/// Puts each fixed beat in place of the nearest beat, or between two if it is far from both.
Beats with_fixed_beats(const Beats& beats, const Beats& fixed);

}  // namespace agogic::learned
