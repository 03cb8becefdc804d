// Which performers are alike.
#pragma once

#include <vector>

#include "core/base/grid.hpp"

namespace agogic {

struct RowPair {
  int first = 0;
  int second = 0;
};

struct Similarity {
  /// [row][row]: the correlation of two log-tempo curves over the beats that both play, -1 to 1; kMissing
  /// where they share too few or one is a metronome.
  std::vector<std::vector<float>> correlation;
  std::vector<int> order;               ///< The rows, with similar ones next to each other.
  std::vector<RowPair> near_identical;  ///< Probably one recording twice; the closest pair first.
};

Similarity performer_similarity(const BeatGrid& grid);

}  // namespace agogic
