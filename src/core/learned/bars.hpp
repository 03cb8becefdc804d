// From beats to bars.
#pragma once

#include "core/base/music.hpp"
#include "core/learned/evidence.hpp"

namespace agogic::learned {

/// Gives each beat its likeliest position in the bar. Those that come with position 1 keep it.
void number_beats(Beats& beats, const BeatEvidence& evidence);

/// The commonest length of a bar; 0 if there are no beats.
int commonest_bar(const Beats& beats);

}  // namespace agogic::learned
