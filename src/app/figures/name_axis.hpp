#pragma once

#include <algorithm>

#include "app/draw/plot.hpp"
#include "core/base/grid.hpp"

namespace agogic::app {

/// A y axis with a row for each performance, from the top, and as much room for the names as `box` can spare.
inline Axis name_axis(const Canvas& canvas, Box box, const BeatGrid& grid, const std::vector<int>& order) {
  Axis axis{.range = {1.0 * order.size(), 0}, .rules = false};
  float widest = 0;
  for (const int row : order) {
    axis.ticks.push_back({axis.ticks.size() + 0.5, grid.rows[row].name});
    widest = std::max(widest, canvas.text_width(grid.rows[row].name));
  }
  axis.margin_em = std::min(widest, 0.27F * box.width()) / canvas.em + 0.4F;
  return axis;
}

}  // namespace agogic::app
