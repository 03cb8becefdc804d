#pragma once

#include <string_view>

#include "core/base/music.hpp"

namespace agogic {

/// Reads a Standard MIDI File. Throws InputError if it is not one.
Sequence read_midi(std::string_view bytes);

}  // namespace agogic
