// Standard MIDI Files of type 1. Times are kept to the nearest 1/1920 of a quarter note.
#pragma once

#include <string>

#include "core/base/music.hpp"

namespace agogic {

/// The notes, drums and pedal at a steady 120 bpm that says nothing about the music, as in a live recording.
std::string write_midi(const Sequence& sequence);

/// The same sound, with each beat a quarter note and each downbeat the start of a bar. Rests fill the time
/// before the first beat; where there is no such time, an upbeat is a short bar. Beats without any
/// downbeat are barred in four.
std::string write_midi(const Sequence& sequence, const Beats& beats);

}  // namespace agogic
