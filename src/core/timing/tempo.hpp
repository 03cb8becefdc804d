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

/// The values that are not kMissing.
std::vector<double> known_values(std::vector<double> values);

/// Centred, over the known values; an even width gives its two outer beats half weight. Gaps stay gaps.
std::vector<double> moving_average(const std::vector<double>& curve, int width);

/// The same passage cut into `length` equal parts: the tempo at which each part was played.
std::vector<double> stretch_tempo(const std::vector<double>& tempo, int length);

}  // namespace agogic
