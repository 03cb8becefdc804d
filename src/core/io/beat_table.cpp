// Finds the columns of a table that hold beat times.
#include <algorithm>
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
  const Indices others = columns_where(table, unclaimed);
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
bool are_starts_and_ends(const TimeColumn& starts, const TimeColumn& ends) {
  if (starts.rows != ends.rows) return false;
  constexpr double kRoundingSeconds = 0.011;
  for (std::size_t i = 0; i < starts.seconds.size(); ++i) {
    const bool overlaps =
        i + 1 < starts.seconds.size() &&
        ends.seconds[i] > std::max(starts.seconds[i], starts.seconds[i + 1]) + kRoundingSeconds;
    if (ends.seconds[i] < starts.seconds[i] || overlaps) return false;
  }
  return true;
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
      if (in_parts || names.contains(annotation.column))
        annotation.column += " from " + lower_case(table.place(table.rows[times.rows[0]]));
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
  if (table.has_header || lists.empty() || !lists[0].usable()) return lists;
  // Without a header, what follows the times is their ends or values, unless it rises like more times.
  if (lists.size() > 1 && are_starts_and_ends(lists[0], lists[1]) &&
      (lists.size() == 2 || !lists[2].usable()))
    lists.resize(1);
  if (std::ranges::count_if(lists, &TimeColumn::usable) == 1) lists.resize(1);
  return lists;
}

void warn_of_empty_columns(const Table& table, Document& document) {
  for (const Column& column : table.columns)
    if (column.role == Role::kOther && !column.is_numeric() && (column.filled() == 0 || column.numbers > 0))
      warn(document, "Column " + quoted_text(column.name) + " holds no times and is left out.");
}

}  // namespace

void read_beat_table(const Table& table, const std::optional<ColumnChoice>& choice, Document& document) {
  const auto has_number = [](const Row& row) { return std::ranges::any_of(row.cells, &Cell::is_number); };
  if (table.rows.empty()) throw InputError("Holds no beat times.");
  if (2 * std::ranges::count_if(table.rows, has_number) < table.rows.size() + table.preamble.size() / 2 ||
      std::ranges::none_of(table.columns, &Column::is_numeric))
    throw ForeignFile("Is text without a column of beat times. " + std::string(kWhatToDrop));
  const std::string first = table.place(table.rows[0]);
  if (const auto events = choice ? std::nullopt : other_events(table))
    return refuse(table, {first + ": this looks like a list of " + *events + ", not of beats."}, 0, document);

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
  if (lists.size() > 1) warn_of_empty_columns(table, document);
  lists.erase(doubtful.begin(), doubtful.end());
  add_annotations(table, lists, time_columns, document);
}

}  // namespace agogic::io
