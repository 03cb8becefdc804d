// One column of a table as beat times, or the reason why it cannot be taken for them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/io/document.hpp"
#include "core/io/table.hpp"

namespace agogic::io {

struct Doubt {
  std::string message;  ///< Names the line and the cause.
  ProblemKind kind = ProblemKind::kAmbiguous;
  TimeUnit likely_unit = TimeUnit::kSeconds;
};

struct TimeColumn {
  std::size_t column = 0;
  std::vector<double> seconds;
  std::vector<int> rows;  ///< Of the table, for each time. The end of the last interval is one past them.
  std::optional<Doubt> doubt;  ///< Unless it is only a warning, the times must not be used.

  bool usable() const { return !doubt || doubt->kind == ProblemKind::kWarning; }
};

/// In the unit that the column's name gives, or else in seconds if the values look like them.
TimeColumn read_times(const Table& table, std::size_t column);

/// In the unit that the user chose: one list, or one for each time that the times restart.
std::vector<TimeColumn> read_times_as(const Table& table, std::size_t column, const ColumnChoice& choice);

}  // namespace agogic::io
