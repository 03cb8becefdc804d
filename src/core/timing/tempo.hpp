// Tempo is the reciprocal of the interval from a beat to the next (Li, Dixon, Black and Plumbley 2016).
#pragma once

#include <vector>

#include "core/base/grid.hpp"

namespace agogic {

/// In beats a second, a value for each beat. It is kMissing for the last beat, which has no end, and
/// wherever a beat or the next one is missing or out of order.
std::vector<double> tempo_curve(const std::vector<double>& beat_seconds);

struct TempoCurves {
  std::vector<std::vector<double>> bpm;  ///< [row][column of the grid]; kMissing as in `tempo_curve`.
  std::vector<double> median_bpm;        ///< [column], over the rows that have a value.
};

TempoCurves tempo_curves(const BeatGrid& grid);

}  // namespace agogic
