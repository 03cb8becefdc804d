// Which phrases repeat the same music. A group is a number from 0, in order of first appearance.
#pragma once

#include <string>
#include <vector>

#include "core/base/grid.hpp"
#include "core/base/music.hpp"
#include "core/timing/phrases.hpp"

namespace agogic {

/// The group of each phrase from the user's labels. A phrase with no label is a group by itself.
std::vector<int> groups_from_labels(const std::vector<std::string>& labels, std::size_t phrase_count);

/// The group of each phrase from the notes of one performance, whose row of the grid is `row`: phrases
/// with nearly the same pitches on the same beats. Choose a performance that plays every phrase.
std::vector<int> groups_from_notes(const Sequence& sequence, const GridRow& row,
                                   const std::vector<Phrase>& phrases);

/// From `options.groups` if there are any; else from the notes of the most complete row that has notes,
/// found among `performances` by its id; else empty.
std::vector<int> phrase_groups(const BeatGrid& grid, const PhraseOptions& options,
                               const std::vector<Performance>& performances);

}  // namespace agogic
