// The coarse pass of alignment: roughly where in the reference each performed note lies, repeats and cuts
// included. Its clock is the count of notes, which tempo, rubato and silence do not disturb.
#pragma once

#include <span>
#include <vector>

#include "core/base/music.hpp"

namespace agogic {

struct Guide {
  std::vector<int> places;  ///< For each performed note, an index into the reference's notes.
  int hop_notes = 0;        ///< The resolution of `places`.
  int transposition = 0;    ///< Semitones from the reference up to the performance.
};

/// Neither list may be empty.
Guide find_guide(std::span<const Note> reference, std::span<const Note> performance);

}  // namespace agogic
