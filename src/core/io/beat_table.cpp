// Finds the columns of a table that hold beat times.
#include <algorithm>
#include <functional>
#include <set>

#include "core/io/foreign.hpp"
#include "core/io/limits.hpp"
#include "core/io/positions.hpp"
#include "core/io/table_readers.hpp"
#include "core/io/text.hpp"
#include "core/io/time_column.hpp"

namespace agogic::io {
namespace {

using Indices = std::vector<std::size_t>;

template <typename Test>
Indices columns_where(const Table& table, Test test) {
  Indices columns;
  for (std::size_t column = 0; column < table.columns.size(); ++column)
    if (test(table.columns[column], column)) columns.push_back(column);
  return columns;
}

/// The columns to try as times: those named as times, or else the numbers that are nothing else known, or
/// else whatever numbers there are, so that the doubt about them can be told.
Indices candidate_columns(const Table& table) {
  const auto unclaimed = [&](const Column& column, std::size_t index) {
    const bool free = column.role <= Role::kOther || column.role >= Role::kBar;
    return free && column.role != Role::kLabel && column.is_numeric() && !is_count(table, index);
  };
  const auto named = [&](Role first, Role last) {
    return columns_where(table, [&](const Column& column, std::size_t) {
      return column.role >= first && column.role <= last && column.is_numeric();
    });
  };
  Indices others = columns_where(table, unclaimed);
  Indices times = named(Role::kTime, Role::kSeconds);
  if (times.empty()) times = named(Role::kMilliseconds, Role::kMilliseconds);
  // Among many performers, one may happen to have a word for time in the name.
  const auto reads = [&](std::size_t column) { return read_times(table, column).usable(); };
  if (!times.empty() && std::ranges::count_if(others, reads) >= 2) {
    times.insert(times.end(), others.begin(), others.end());
    std::ranges::sort(times);
  }
  if (!times.empty()) return times;
  if (!others.empty()) return others;
  times = named(Role::kFrames, Role::kLoudness);
  if (!times.empty()) return times;
  times = columns_where(table, [](const Column& column, std::size_t) {
    return column.role <= Role::kOther && column.is_numeric();
  });
  // Whole seconds look like a count, but in the first column of a bare list they are times.
  if (times.empty() || times[0] != 0 || (table.has_header && table.columns.size() > 1)) return {};
  return {0};
}

/// Whether each of the second times ends the span that the first one starts.
bool are_starts_and_ends(const Table& table, std::size_t starts, std::size_t ends) {
  constexpr double kRoundingSeconds = 0.011;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const double start = table.rows[row][starts].number;
    const double end = table.rows[row][ends].number;
    const double next = row + 1 < table.rows.size() ? table.rows[row + 1][starts].number : kMissing;
    if (end < start || (end > start && end > next + kRoundingSeconds)) return false;
  }
  return true;
}

bool is_prose(const Table& table) {
  const auto has_number = [](const Row& row) { return std::ranges::any_of(row.cells, &Cell::is_number); };
  const std::size_t with_numbers = std::ranges::count_if(table.rows, has_number);
  return 2 * with_numbers <= table.rows.size() + table.preamble.size() / 4 ||
         std::ranges::none_of(table.columns, &Column::is_numeric);
}

/// Whether each row is a performance: the table is wider than long, and its times rise from left to right in
/// larger steps than they do downwards.
bool is_transposed(const Table& table) {
  const Indices columns =
      columns_where(table, [](const Column& column, std::size_t) { return column.is_numeric(); });
  if (columns.size() < 4 || columns.size() <= table.rows.size()) return false;
  const auto rises = [&](const Row& row) {
    const auto falls = [&](std::size_t left, std::size_t right) {
      return row[right].number <= row[left].number;
    };
    return std::ranges::adjacent_find(columns, falls) == columns.end();
  };
  if (!std::ranges::all_of(table.rows, rises)) return false;
  const Row& last = table.rows.back();
  const double down =
      (last[columns[0]].number - table.rows[0][columns[0]].number) / static_cast<double>(table.rows.size());
  return down < (last[columns.back()].number - last[columns[0]].number) / static_cast<double>(columns.size());
}

/// Lists of notes and of chords have rising times too, but those are no beats.
std::optional<std::string> other_events(const Table& table) {
  const auto all_within = [&](std::size_t column, int low, int high) {
    return std::ranges::all_of(table.rows, [&](const Row& row) {
      return row[column].is_integer() && row[column].number >= low && row[column].number <= high;
    });
  };
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const bool pitch_and_velocity = !table.has_header && column > 0 && all_within(column, 21, 108) &&
                                    all_within(column + 1, 1, 127) && !is_count(table, column);
    if (table.columns[column].role == Role::kPitch || pitch_and_velocity) return "notes";
    const auto is_chord = [&](const Row& row) {
      return row[column].text.contains(":maj") || row[column].text.contains(":min");
    };
    if (table.columns[column].texts > 0 && table.columns.size() == 3 && column == 2 &&
        table.columns[1].integers < table.columns[1].numbers && std::ranges::any_of(table.rows, is_chord))
      return "chords or keys";
  }
  return std::nullopt;
}

Preview preview_of(const Table& table, ColumnChoice suggestion) {
  constexpr std::size_t kRows = 8;
  constexpr std::size_t kColumns = 200;
  Preview preview{.suggestion = std::move(suggestion)};
  const std::size_t width = std::min(table.columns.size(), kColumns);
  for (std::size_t column = 0; column < width; ++column)
    preview.header.push_back(shortened(table.title(column)));
  for (std::size_t row = 0; row < std::min(table.rows.size(), kRows); ++row) {
    preview.rows.emplace_back();
    for (std::size_t column = 0; column < width; ++column)
      preview.rows.back().push_back(shortened(table.rows[row][column].text));
  }
  return preview;
}

void refuse(const Table& table, const Doubt& doubt, int column, Document& document) {
  Problem problem{document.path, doubt.message, doubt.kind};
  if (doubt.kind == ProblemKind::kAmbiguous)
    problem.preview = preview_of(table, {.column = column, .unit = doubt.likely_unit, .path = document.path});
  document.problems.push_back(std::move(problem));
}

void warn(Document& document, std::string message) {
  document.problems.push_back({document.path, std::move(message), ProblemKind::kWarning});
}

/// What a single list passes over: a row without a time, and a line above the data that looks like one.
void warn_of_skipped_rows(const Table& table, const TimeColumn& times, Document& document) {
  const auto empty =
      std::ranges::find_if(table.rows, [&](const Row& row) { return row[times.column].empty(); });
  if (empty != table.rows.end()) warn(document, table.place(*empty) + " has no time, so it gives no beat.");
  if (table.has_header || table.preamble.empty()) return;
  const Row& above = table.preamble.back();
  if (std::ranges::any_of(above.cells, &Cell::is_number))
    warn(document, table.place(above) + " is taken for a title, not a beat.");
}

void add_annotations(const Table& table, const std::vector<TimeColumn>& lists, const Indices& time_columns,
                     Document& document) {
  limits::check_count(lists.size(), limits::kPerformances, "performances");
  const std::vector<int> positions = read_positions(table, time_columns);
  const auto same_column = [](const TimeColumn& a, const TimeColumn& b) { return a.column == b.column; };
  const bool in_parts = std::ranges::adjacent_find(lists, same_column) != lists.end();
  std::set<std::string> names;
  for (const TimeColumn& times : lists) {
    Annotation annotation;
    if (lists.size() > 1) {
      annotation.column = table.title(times.column);
      if (in_parts) annotation.column += " from " + lower_case(table.place(table.rows[times.rows[0]]));
      if (!names.insert(annotation.column).second)
        annotation.column += ", column " + std::to_string(times.column + 1);
      if (!in_parts) annotation.table_rows = times.rows;
    }
    for (std::size_t i = 0; i < times.seconds.size(); ++i) {
      const std::size_t row = times.rows[i];
      annotation.beats.push_back({times.seconds[i], row < positions.size() ? positions[row] : 0});
    }
    if (times.doubt) warn(document, times.doubt->message);
    document.annotations.push_back(std::move(annotation));
  }
  if (lists.size() == 1 && time_columns.size() == 1) warn_of_skipped_rows(table, lists[0], document);
}

std::vector<TimeColumn> read_chosen(const Table& table, const ColumnChoice& choice) {
  Indices columns{static_cast<std::size_t>(choice.column)};
  if (choice.column == ColumnChoice::kEveryColumn) columns = candidate_columns(table);
  std::vector<TimeColumn> lists;
  for (const std::size_t column : columns)
    if (column < table.columns.size())
      for (TimeColumn& part : read_times_as(table, column, choice)) lists.push_back(std::move(part));
  return lists;
}

std::vector<TimeColumn> read_unchosen(const Table& table) {
  std::vector<TimeColumn> lists;
  for (const std::size_t column : candidate_columns(table)) lists.push_back(read_times(table, column));
  if (table.has_header || lists.size() < 2) return lists;
  // Without a header, what follows the times is their ends or values, unless it rises like more times.
  const bool spans = are_starts_and_ends(table, lists[0].column, lists[1].column);
  if (std::none_of(lists.begin() + (spans ? 2 : 1), lists.end(), std::mem_fn(&TimeColumn::usable)))
    lists.resize(1);
  return lists;
}

/// A performer must not vanish because the column is empty, or because the name is also a word like "End".
void warn_of_unread_columns(const Table& table, const Indices& time_columns, Document& document) {
  const bool wide = time_columns.size() > 1;
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    const Column& column = table.columns[index];
    if (column.name.empty() || std::ranges::binary_search(time_columns, index)) continue;
    const bool spoilt =
        column.role == Role::kOther && !column.is_numeric() && (column.filled() == 0 || column.numbers > 0);
    const bool may_be_times = (wide || column.role == Role::kOther) && column.integers < column.numbers &&
                              !is_count(table, index) && read_times_as(table, index, {})[0].usable();
    if ((wide && spoilt) || may_be_times)
      warn(document, "Column " + quoted_text(column.name) + " is not read as beat times.");
  }
}

}  // namespace

void read_beat_table(const Table& table, const std::optional<ColumnChoice>& choice, Document& document) {
  if (table.rows.empty()) throw InputError("Holds no beat times.");
  if (is_prose(table))
    throw ForeignFile("Is text without a column of beat times. " + std::string(kWhatToDrop));
  const std::string first = table.place(table.rows[0]);
  if (const auto events = choice ? std::nullopt : other_events(table))
    return refuse(table, {first + ": this looks like a list of " + *events + ", not of beats."}, 0, document);

  if (is_transposed(table))
    throw InputError(first +
                     ": the times run along the row. Transpose the table, so that each beat has a row.");

  std::vector<TimeColumn> lists = choice ? read_chosen(table, *choice) : read_unchosen(table);
  if (lists.empty()) return refuse(table, {first + ": no column holds times."}, 0, document);
  Indices time_columns;
  for (const TimeColumn& times : lists) time_columns.push_back(times.column);
  const auto doubtful = std::ranges::stable_partition(lists, &TimeColumn::usable);
  if (2 * doubtful.size() > lists.size()) {
    const int column = lists.size() > 2 ? ColumnChoice::kEveryColumn : static_cast<int>(doubtful[0].column);
    return refuse(table, *doubtful[0].doubt, column, document);
  }
  for (const TimeColumn& times : doubtful) warn(document, times.doubt->message + " The column is left out.");
  if (!choice) warn_of_unread_columns(table, time_columns, document);
  lists.erase(doubtful.begin(), doubtful.end());
  add_annotations(table, lists, time_columns, document);
}

}  // namespace agogic::io
