// The figures of a piece's timing: those of Li, Dixon, Black and Plumbley (2016), and the tempo curves.
// A figure refers to the results that it is given, which must outlive it.
#pragma once

#include "app/draw/figure.hpp"
#include "app/state/viewing.hpp"
#include "core/timing/tempo.hpp"
#include "core/timing/timing.hpp"

namespace agogic::app {

Colour colour_of(const Timing& timing, int cluster);

/// "bar 12" on a downbeat, and otherwise "bar 12, beat 3".
std::string place_of(const GridColumn& column);

/// The grid's rows in the order shown.
std::vector<int> row_order(const BeatGrid& grid, const Timing& timing, RowOrder by);

struct MapCell {
  int row = 0;  ///< Of the grid.
  int phrase = 0;
};

/// Figure 1. In its frame, phrase p (from 0) spans x from p to p + 1, and the n-th row shown y from n to n
/// + 1.
Figure variegation_map(const BeatGrid& grid, const Timing& timing, RowOrder by);

/// One phrase's tempo over its cluster's shape.
Figure phrase_against_cluster(const Timing& timing, MapCell cell);

Figure clusters_by_position(const Timing& timing);  ///< Figure 2.
Figure cluster_transitions(const Timing& timing);   ///< Figure 3.
Figure count_selection(const Timing& timing);
Figure information_criteria(const Timing& timing);
Figure similarity_matrix(const BeatGrid& grid, const Similarity& similarity);

/// Every row's tempo against the grid's columns, with the median, one row picked out, and the phrases' ends.
Figure overlaid_tempo(const BeatGrid& grid, const TempoCurves& curves, const std::vector<Phrase>& phrases,
                      int picked_row, Range columns);

}  // namespace agogic::app
