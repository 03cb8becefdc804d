#include "core/io/positions.hpp"

#include <algorithm>
#include <charconv>

#include "core/io/text.hpp"

namespace agogic::io {
namespace {

using Positions = std::optional<std::vector<int>>;

constexpr int kMostBeatsInBar = 64;

bool is_named_for_positions(const Column& column) {
  return column.role == Role::kBeat || column.role == Role::kLabel;
}

/// Counts on from each downbeat. An upbeat is counted back from the length of the first bar: the stated one,
/// or else the first whole bar's.
std::vector<int> count_from_downbeats(const std::vector<bool>& downbeats, int stated_beats_in_bar = 0) {
  std::vector<int> positions(downbeats.size());
  const auto first = std::find(downbeats.begin(), downbeats.end(), true);
  if (first == downbeats.end()) return positions;
  const auto second = std::find(first + 1, downbeats.end(), true);
  const int upbeats = first - downbeats.begin();
  int beats_in_bar = second == downbeats.end() ? 0 : second - first;
  if (stated_beats_in_bar > upbeats) beats_in_bar = stated_beats_in_bar;
  for (int row = 0; row < static_cast<int>(positions.size()); ++row) {
    if (row >= upbeats)
      positions[row] = downbeats[row] ? 1 : positions[row - 1] + 1;
    else if (upbeats < beats_in_bar)
      positions[row] = beats_in_bar - upbeats + row + 1;
  }
  return positions;
}

/// From an ASAP label such as "db,6/8,-2". Compound metres have a beat on each dotted value.
int beats_in_signature(std::string_view label) {
  const std::size_t comma = label.find(',');
  int numerator = 0;
  if (comma != std::string_view::npos && label.contains('/'))
    std::from_chars(label.data() + comma + 1, label.data() + label.size(), numerator);
  if (numerator > kMostBeatsInBar) return 0;
  return numerator > 3 && numerator % 3 == 0 ? numerator / 3 : numerator;
}

/// ASAP's "db", "b" and "bR", or words that mark the downbeats.
Positions from_marks(const Table& table, std::size_t column) {
  const bool yes_or_no = table.columns[column].role == Role::kDownbeat;
  std::vector<bool> downbeats;
  int beats_in_bar = 0;
  for (const Row& row : table.rows) {
    const std::string_view label = row[column].text;
    const std::string mark = lower_case(trimmed(label.substr(0, label.find(','))));
    downbeats.push_back(yes_or_no ? row[column].number == 1 || is_among(mark, "true yes x db")
                                  : is_among(mark, "db downbeat"));
    if (beats_in_bar == 0 && downbeats.size() <= kMostBeatsInBar &&
        std::count(downbeats.begin(), downbeats.end() - 1, true) == 0)
      beats_in_bar = beats_in_signature(label);
  }
  if (std::find(downbeats.begin(), downbeats.end(), true) == downbeats.end()) return std::nullopt;
  return count_from_downbeats(downbeats, beats_in_bar);
}

/// How a column of whole numbers moves from each filled cell to the next.
struct Steps {
  std::size_t all = 0;
  std::size_t up_by_one = 0;
  std::size_t level = 0;
  std::size_t back = 0;
  std::size_t zero_twice = 0;
  double lowest = 1e9;
  double highest = -1e9;

  Steps(const Table& table, std::size_t column) {
    double previous = kMissing;
    for (const Row& row : table.rows) {
      if (!row[column].is_integer()) continue;
      const double value = row[column].number;
      all += !is_missing(previous);
      up_by_one += value == previous + 1;
      level += value == previous;
      back += value < previous;
      zero_twice += value == 0 && previous == 0;
      lowest = std::min(lowest, value);
      highest = std::max(highest, value);
      previous = value;
    }
  }
};

bool holds_integers(const Column& column) { return column.is_numeric() && column.integers == column.numbers; }

/// Beats numbered in each bar from 1 or from 0, or downbeats flagged by 1 among zeros.
Positions from_integers(const Table& table, std::size_t index) {
  const Column& column = table.columns[index];
  if (!holds_integers(column)) return std::nullopt;
  const Steps steps(table, index);
  if (steps.lowest < 0 || steps.highest > kMostBeatsInBar || steps.highest == 0) return std::nullopt;
  if (steps.highest == 1 && steps.zero_twice > 0) {
    std::vector<bool> downbeats;
    downbeats.reserve(table.rows.size());
    for (const Row& row : table.rows) downbeats.push_back(row[index].number == 1);
    return count_from_downbeats(downbeats);
  }
  const bool expected = is_named_for_positions(column) || (!table.has_header && index > 0);
  const bool cycles = steps.back > 0 && (is_named_for_positions(column) || 3 * steps.up_by_one >= steps.all);
  // Without a return to 1, a count may run through the whole piece: Sonic Visualiser numbers its points so.
  const bool within_one_bar = steps.back == 0 && steps.level == 0 && steps.highest <= 6;
  if (!cycles && !(expected && (within_one_bar || steps.highest == 1))) return std::nullopt;
  // Only an upbeat is 0 where a count from 1 uses 0 for "unknown"; a count from 0 comes back to it.
  const auto is_zero = [&](const Row& row) { return row[index].number == 0; };
  const auto counted =
      std::ranges::find_if(table.rows, [&](const Row& row) { return row[index].number > 0; });
  const bool from_zero = steps.lowest == 0 && steps.zero_twice == 0 &&
                         (steps.back == 0 || std::any_of(counted, table.rows.end(), is_zero));
  std::vector<int> positions;
  positions.reserve(table.rows.size());
  for (const Row& row : table.rows)
    positions.push_back(row[index].is_integer() ? static_cast<int>(row[index].number) + from_zero : 0);
  return positions;
}

Positions from_bar_and_beat(const Table& table, std::size_t index) {
  const Column& column = table.columns[index];
  if (column.integers == column.filled()) return std::nullopt;
  std::vector<int> positions;
  std::size_t labels = 0;
  std::size_t in_turn = 0;
  bool from_zero = false;
  GridColumn previous;
  for (const Row& row : table.rows) {
    std::optional<GridColumn> label = parse_bar_and_beat(row[index].text);
    if (!label && row[index].is_number()) return std::nullopt;
    // A spreadsheet makes the number 1.1 of the label 1.10.
    if (label && label->bar == previous.bar && label->beat * 10 == previous.beat + 1) label->beat *= 10;
    positions.push_back(label ? label->beat : -1);
    if (!label) continue;
    const bool next_beat = label->bar == previous.bar && label->beat == previous.beat + 1;
    in_turn += labels++ > 0 && (next_beat || (label->bar == previous.bar + 1 && label->beat == 1) ||
                                (label->bar == previous.bar + 1 && label->beat == 0 && previous.beat > 0));
    from_zero |= label->beat == 0;
    previous = *label;
  }
  if (2 * labels <= column.filled()) return std::nullopt;
  // Times with one decimal pass for labels by chance: 0.5, 1.0, 1.5 at every other step. Labels without any
  // beat 0, in their usual place behind the times, may be less regular.
  const std::size_t quarters_in_turn = !table.has_header && index > 0 && !from_zero ? 2 : 3;
  if (column.role != Role::kLabel && (labels < 2 || 4 * in_turn < quarters_in_turn * (labels - 1)))
    return std::nullopt;
  for (int& position : positions) position = position < 0 ? 0 : position + from_zero;
  return positions;
}

/// A bar number may stand on each beat, or on the downbeat alone.
Positions from_bars(const Table& table, std::size_t column) {
  if (table.columns[column].role != Role::kBar || !holds_integers(table.columns[column])) return std::nullopt;
  std::vector<bool> downbeats;
  double bar = kMissing;
  for (const Row& row : table.rows) {
    downbeats.push_back(row[column].is_number() && row[column].number != bar && row[column].number != 0);
    if (row[column].is_number()) bar = row[column].number;
  }
  return count_from_downbeats(downbeats);
}

}  // namespace

std::optional<GridColumn> parse_bar_and_beat(std::string_view text) {
  GridColumn label;
  const char* end = text.data() + text.size();
  const auto [mark, bar_error] = std::from_chars(text.data(), text.data() + text.size(), label.bar);
  if (bar_error != std::errc{} || label.bar < 0 || label.bar > 1'000'000 || end - mark < 2 || end - mark > 3)
    return std::nullopt;
  if (!std::string_view(".:,|").contains(*mark) || !std::all_of(mark + 1, end, is_digit)) return std::nullopt;
  std::from_chars(mark + 1, end, label.beat);
  return label.beat <= kMostBeatsInBar ? std::optional(label) : std::nullopt;
}

bool is_count(const Table& table, std::size_t column) {
  if (!holds_integers(table.columns[column])) return from_bar_and_beat(table, column).has_value();
  const Role role = table.columns[column].role;
  const Steps steps(table, column);
  if (role == Role::kBar || role == Role::kDownbeat || from_integers(table, column)) return true;
  // A metronome at 60 bpm gives whole seconds, but they are written with a point.
  const auto has_point = [&](const Row& row) { return row[column].text.contains('.'); };
  if (role == Role::kOther && std::ranges::any_of(table.rows, has_point)) return false;
  return 10 * (steps.up_by_one + steps.level) >= 9 * steps.all && (steps.up_by_one > 0 || steps.highest <= 1);
}

std::vector<int> read_positions(const Table& table, const std::vector<std::size_t>& time_columns) {
  std::vector<std::size_t> columns;
  for (std::size_t column = table.columns.size(); column-- > 0;) {
    const Role role = table.columns[column].role;

    const auto repeats_time = [&](const Row& row) { return row[column].text == row[time_columns[0]].text; };
    const bool may_say =
        role >= Role::kBar || (role <= Role::kOther && !std::ranges::all_of(table.rows, repeats_time));
    if (may_say && table.columns[column].filled() > 0 && !std::ranges::binary_search(time_columns, column))
      columns.push_back(column);
  }
  std::ranges::stable_partition(
      columns, [&](std::size_t column) { return table.columns[column].role >= Role::kBeat; });
  for (const std::size_t column : columns) {
    const Column& cells = table.columns[column];
    Positions positions =
        cells.texts > 0 || cells.role == Role::kDownbeat ? from_marks(table, column) : std::nullopt;
    if (!positions && cells.role != Role::kBar) positions = from_integers(table, column);
    if (!positions) positions = from_bar_and_beat(table, column);
    if (positions) return *positions;
  }
  for (const std::size_t column : columns)
    if (Positions positions = from_bars(table, column)) return *positions;
  return std::vector<int>(table.rows.size());
}

}  // namespace agogic::io
