// The fine pass of alignment: a beam search that takes the performed notes one by one and links each to a
// reference note of its pitch, or to none. Each hypothesis keeps its own tempo, so that timing tells repeated
// chords apart, and remembers which notes it has used, so that the notes of a chord may come in any order.
#pragma once

#include <span>
#include <vector>

#include "core/align/alignment.hpp"
#include "core/align/guide.hpp"

namespace agogic {

/// The links, by performed note, in runs: a new run starts wherever the search had to jump.
std::vector<std::vector<NoteLink>> follow(std::span<const Note> reference, std::span<const Note> performance,
                                          const Guide& guide);

}  // namespace agogic
