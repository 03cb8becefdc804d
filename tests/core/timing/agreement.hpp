#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/timing/labels.hpp"

namespace agogic {

/// The share of cells that two complete maps label alike, under the best one-to-one renaming of the
/// first's clusters. It tries every renaming, so it is for a few clusters only.
inline double label_agreement(const Labels& found, const Labels& planted) {
  int clusters = 0;
  for (const Labels* labels : {&found, &planted})
    for (const auto& row : *labels) clusters = std::max(clusters, std::ranges::max(row) + 1);
  std::vector<std::vector<int>> together(clusters, std::vector<int>(clusters));
  for (std::size_t row = 0; row < found.size(); ++row)
    for (std::size_t phrase = 0; phrase < found[row].size(); ++phrase)
      ++together[found[row][phrase]][planted[row][phrase]];
  std::vector<int> renaming(clusters);
  std::iota(renaming.begin(), renaming.end(), 0);
  int most = 0;
  do {
    int alike = 0;
    for (int cluster = 0; cluster < clusters; ++cluster) alike += together[cluster][renaming[cluster]];
    most = std::max(most, alike);
  } while (std::ranges::next_permutation(renaming).found);
  return static_cast<double>(most) / (found.size() * found.front().size());
}

}  // namespace agogic
