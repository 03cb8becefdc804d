#pragma once

#include <functional>
#include <vector>

#include "core/base/grid.hpp"

namespace agogic {

/// The rows sorted by their beat times: an order that neither names nor the order of files can change.
std::vector<int> rows_by_content(const BeatGrid& grid);

/// A short path through `count` items, so that neighbours on it are alike. `distance` is symmetric.
std::vector<int> seriate(int count, const std::function<double(int, int)>& distance);

}  // namespace agogic
