// The last pass of alignment. The search knows only the past of each note; with the tempo known on both
// sides, the notes of each pitch can be paired again by their times.
#pragma once

#include <span>
#include <vector>

#include "core/align/alignment.hpp"

namespace agogic {

/// New links for the stretch that `links` cover. Both are by performed note, and not empty.
std::vector<NoteLink> mend(const std::vector<NoteLink>& links, std::span<const Note> reference,
                           std::span<const Note> performance, int transposition);

}  // namespace agogic
