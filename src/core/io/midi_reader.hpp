#pragma once

#include <string_view>

#include "core/base/music.hpp"

namespace agogic {

/// Reads a Standard MIDI File of any type, bare or wrapped (RIFF, MacBinary). The tracks of type 2 follow one
/// another. A file that is cut short gives the notes that it has, and is marked `incomplete`.
/// Throws InputError if the bytes are no MIDI file or are past a limit.
Sequence read_midi(std::string_view bytes);

}  // namespace agogic
