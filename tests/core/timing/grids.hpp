#pragma once

#include <vector>

#include "core/base/grid.hpp"

namespace agogic {

/// Rows that all have these beat lengths, in bars of three after `upbeats` beats.
inline BeatGrid grid_of(const std::vector<double>& intervals, int rows = 1, int upbeats = 0) {
  BeatGrid grid;
  GridRow row{.seconds = {0}};
  for (const double interval : intervals) row.seconds.push_back(row.seconds.back() + interval);
  row.confidence.assign(row.seconds.size(), 1);
  grid.rows.assign(rows, row);
  const int skipped = upbeats == 0 ? 3 : 3 - upbeats;
  for (int beat = skipped; grid.columns.size() < row.seconds.size(); ++beat)
    grid.columns.push_back({beat / 3, beat % 3 + 1});
  return grid;
}

inline BeatGrid metronome(int intervals, int rows = 1, int upbeats = 0) {
  return grid_of(std::vector<double>(intervals, 0.5), rows, upbeats);
}

}  // namespace agogic
