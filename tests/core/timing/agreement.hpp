#pragma once

#include <algorithm>
#include <vector>

#include "core/timing/labels.hpp"

namespace agogic {

/// The share of cells that two complete maps label alike, with their clusters paired one to one: the
/// largest overlap first.
inline double label_agreement(const Labels& found, const Labels& planted) {
  int clusters = 0;
  for (const Labels* labels : {&found, &planted})
    for (const auto& row : *labels) clusters = std::max(clusters, std::ranges::max(row) + 1);
  std::vector<int> together(clusters * clusters);
  for (std::size_t row = 0; row < found.size(); ++row)
    for (std::size_t phrase = 0; phrase < found[row].size(); ++phrase)
      ++together[found[row][phrase] * clusters + planted[row][phrase]];
  double alike = 0;
  for (int pair = 0; pair < clusters; ++pair) {
    const auto largest = std::ranges::max_element(together) - together.begin();
    alike += together[largest];
    for (int other = 0; other < clusters; ++other) {
      together[largest / clusters * clusters + other] = 0;
      together[other * clusters + largest % clusters] = 0;
    }
  }
  return alike / (found.size() * found.front().size());
}

}  // namespace agogic
