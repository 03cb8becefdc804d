// A sheet with its title and header told apart from its data, and what each column's name says.
#pragma once

#include <string>
#include <vector>

#include "core/io/cells.hpp"

namespace agogic::io {

enum class Role {
  kUnnamed,
  kOther,  ///< A name that says nothing of the values, such as a performer's.
  kTime,
  kSeconds,
  kMilliseconds,
  kFrames,
  kTempo,
  kInterval,
  kLoudness,
  kPitch,
  kIgnored,  ///< An end time, a confidence, a row number.
  kBar,
  kBeat,
  kDownbeat,
  kLabel,
};

struct Column {
  std::string name;
  Role role = Role::kUnnamed;
  std::size_t numbers = 0;  ///< These count the cells of each sort below the header.
  std::size_t integers = 0;
  std::size_t texts = 0;

  std::size_t filled() const { return numbers + texts; }
  bool is_numeric() const { return numbers > 0 && numbers >= texts; }
};

struct Table {
  std::vector<Column> columns;
  std::vector<Row> rows;      ///< The data.
  std::vector<Row> preamble;  ///< Titles and the like above the header.
  bool has_header = false;
  std::string_view row_word;

  /// "Line 7", for a message.
  std::string place(const Row& row) const { return std::string(row_word) + ' ' + std::to_string(row.line); }

  /// The column's name, or else "Column 3".
  std::string title(std::size_t column) const;
};

Role role_of(std::string_view name);

/// Throws InputError if a table of this size is past a limit.
void check_size(std::size_t rows, std::size_t columns);

/// Finds the header above the first rows of numbers.
Table find_table(Sheet sheet);

}  // namespace agogic::io
