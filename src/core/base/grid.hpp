// The beat grid joins the two papers: a row for each performance, a column for each beat of the piece.
#pragma once

#include <cmath>
#include <limits>
#include <string>
#include <vector>

namespace agogic {

/// The value of an empty cell, and of whatever is computed from one.
inline constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();
inline bool is_missing(double value) { return std::isnan(value); }

struct GridColumn {
  int bar = 1;   ///< An upbeat is in bar 0.
  int beat = 1;  ///< In the bar, from 1.
};

struct GridRow {
  std::string id;                 ///< Performance::id.
  std::string name;               ///< Performance::name.
  std::vector<double> seconds;    ///< A cell for each column; kMissing where the beat was not played.
  std::vector<float> confidence;  ///< A cell for each column, 0 to 1.
};

/// Below this confidence a beat is shown as doubtful.
inline constexpr float kDoubtfulBelow = 0.5F;

struct BeatGrid {
  std::vector<GridColumn> columns;
  std::vector<GridRow> rows;
};

}  // namespace agogic
