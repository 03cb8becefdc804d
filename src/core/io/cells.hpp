// Rows of cells: what text files, spreadsheets and the layers of other programs are all turned into.
#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/grid.hpp"

namespace agogic::io {

struct Cell {
  std::string text;          ///< Trimmed. Empty also for "NA", "NaN" and the like.
  double number = kMissing;  ///< What the text spells, if it is a number or a time.

  bool empty() const { return text.empty(); }
  bool is_number() const { return !is_missing(number); }
  bool is_integer() const { return std::abs(number) < 1e9 && number == std::floor(number); }
  bool is_text() const { return !empty() && !is_number(); }
};

struct Row {
  int line = 0;  ///< From 1.
  std::vector<Cell> cells;

  /// Empty past the row's end.
  const Cell& operator[](std::size_t column) const;
};

struct Sheet {
  std::string name;                    ///< Where the file can hold several.
  std::string_view row_word = "Line";  ///< What a message calls a row.
  std::vector<Row> rows;               ///< None is empty.
  std::optional<Row> comment;          ///< The last comment above the first row, which may be a header.
};

Cell make_cell(std::string_view text);
Cell make_cell(double number);

/// Reads "1.5", "1,5", "15e-1", "1.5 s", "1500 ms" and "0:01.5"; anything else gives kMissing.
double parse_number(std::string_view text);

/// Splits text at tabs, semicolons, commas or spaces, whichever it uses. Comments and empty rows are dropped.
Sheet split_text(std::string_view text);

}  // namespace agogic::io
