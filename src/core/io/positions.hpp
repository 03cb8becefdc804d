// Where in the bar each row of a table stands, from whichever column says so.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/base/grid.hpp"
#include "core/io/table.hpp"

namespace agogic::io {

/// Reads "12.3", "12:3" or "12,3" as text, so that "1.10" is the tenth beat.
std::optional<GridColumn> parse_bar_and_beat(std::string_view text);

/// Whether the column counts rows, bars or beats, as a number or as "bar.beat", and so holds no times.
bool is_count(const Table& table, std::size_t column);

/// A position for each row, 0 where it is unknown. `time_columns`, at least one and in order, are not
/// consulted.
std::vector<int> read_positions(const Table& table, const std::vector<std::size_t>& time_columns);

}  // namespace agogic::io
