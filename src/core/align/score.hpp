// A score MIDI file: one whose notes lie on its own clock, so that its metre gives the bars and beats.
#pragma once

#include "core/base/music.hpp"

namespace agogic {

/// Whether the onsets lie on simple fractions of the file's own quarter note, far more often than by chance.
/// A live recording's do not, whatever its tempo map says.
bool is_quantised(const Sequence& sequence);

/// The beats that the file's metres and tempi state, from its first onset to its last; 4/4 where it states no
/// metre. Beats are dotted in compound time. A short first bar is an upbeat, and a bar that a repeat sign
/// splits in two counts once. Empty with SMPTE time.
Beats beats_from_tempo_map(const Sequence& sequence);

}  // namespace agogic
