#pragma once

#include <vector>

namespace agogic {

/// The label of a phrase that was not played.
inline constexpr int kNoCluster = -1;

/// The Tempo Variegation Map: [row][phrase], a cluster from 0 or kNoCluster.
using Labels = std::vector<std::vector<int>>;

}  // namespace agogic
