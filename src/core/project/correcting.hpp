// Changes to a performance's beats. Each leaves them in order, fixes the beat that it touches, and keeps the
// bars counted from their downbeats. Those that place a beat return its index.
#pragma once

#include "core/project/project.hpp"

namespace agogic {

/// The onset of the nearest chord or note if it is within `reach_seconds`, and otherwise `seconds`.
double snap_to_onset(const Sequence& sequence, double seconds, double reach_seconds);

/// The next onset after `seconds`, or the last before it; 20 ms away where there are no notes.
double neighbouring_onset(const Sequence* sequence, double seconds, bool later);

/// The beat stays between its neighbours.
std::size_t move_beat(Correction& correction, std::size_t index, double seconds);

/// Where there is a beat already, that one is fixed instead.
std::size_t add_beat(Correction& correction, double seconds);

/// One of a series of taps. It replaces the beats since the tap before it, and any just after it.
std::size_t tap_beat(Correction& correction, double seconds, std::optional<double> previous_tap_seconds);

void delete_beat(Correction& correction, std::size_t index);

/// Starts a bar here. Later bars follow it at the usual length, up to the next downbeat that the user fixed.
void set_downbeat(Correction& correction, std::size_t index);

/// For TrackOptions::fixed. Only a downbeat has a position.
Beats fixed_beats(const Correction& correction);

bool is_fixed(const Correction& correction, const Beat& beat);

}  // namespace agogic
