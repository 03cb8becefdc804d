// A table of results, and its forms for a spreadsheet and for a paper.
#pragma once

#include <string>
#include <vector>

#include "core/base/grid.hpp"

namespace agogic {

struct Cell {
  std::string text;
  double value = kMissing;  ///< What the text says, where it is a number; tables sort by it.
  bool best = false;        ///< Shown in bold.

  bool operator==(const Cell&) const = default;
};

struct Column {
  std::string title;
  std::string help;  ///< One line, shown on hover.

  bool operator==(const Column&) const = default;
};

struct Table {
  std::string title;
  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;

  bool operator==(const Table&) const = default;
};

/// `value` with a fixed number of decimals; `missing` for kMissing.
std::string fixed(double value, int decimals, const std::string& missing = "undefined");
Cell number(double value, int decimals, const std::string& missing = "undefined");

/// "[low, high]".
Cell interval(double low, double high, int decimals);

/// "1 beat", "2 beats".
std::string count_of(std::size_t count, const std::string& noun);

/// Minutes and seconds, as "3:07.2".
std::string clock_time(double seconds);

/// RFC 4180 with '\n' line ends. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string to_csv(const Table& table, char separator = ',');

/// A `table` environment that needs the booktabs package.
std::string to_latex(const Table& table);

}  // namespace agogic
