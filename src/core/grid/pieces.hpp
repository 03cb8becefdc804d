// Sorting performances into pieces.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/music.hpp"
#include "core/grid/fingerprint.hpp"

namespace agogic {

struct Piece {
  std::string title;         ///< From the members' common folder or the common start of their names.
  std::vector<int> members;  ///< Indices of performances (scores too), in the order of their ids.
};

/// Puts each performance in exactly one piece; pieces are sorted by title, and titles are unique. The order
/// of the input does not matter. `fingerprints` has an entry for each performance, empty where there is no
/// MIDI. MIDI files are grouped by their music. Annotations without MIDI are grouped by their table, or else
/// by their folder and their number of beats.
std::vector<Piece> group_into_pieces(std::span<const Performance> performances,
                                     std::span<const Fingerprint> fingerprints);

}  // namespace agogic
