// Numbering the columns of a grid by bar and beat.
#pragma once

#include <span>
#include <vector>

#include "core/base/grid.hpp"

namespace agogic {

/// Bar 1 starts at the first of `downbeats`, which are increasing column indices and not empty. The columns
/// before it are counted backwards from the end of a usual bar.
std::vector<GridColumn> number_columns(int count, std::span<const int> downbeats);

/// The commonest distance between `downbeats`; 4 if there is none.
int usual_bar_length(std::span<const int> downbeats);

/// Every `beats_per_bar`th column from `first`.
std::vector<int> regular_downbeats(int count, int first, int beats_per_bar);

/// For beats without bar positions: 3 if the performers' timing recurs every three beats more clearly than
/// every four, and otherwise 4.
int guess_beats_per_bar(std::span<const GridRow> rows);

}  // namespace agogic
