#include "core/io/table.hpp"

#include <algorithm>
#include <functional>
#include <span>

#include "core/io/limits.hpp"
#include "core/io/text.hpp"

namespace agogic::io {
namespace {

/// The first role that has a word of the name wins: "beat time (ms)" is in milliseconds, "end time" is
/// ignored.
constexpr std::pair<Role, std::string_view> kVocabulary[] = {
    {Role::kTempo, "tempo tempi bpm"},
    {Role::kInterval, "interval intervals ioi ibi duration durations dur dauer length delta"},
    {Role::kLoudness, "loudness dynamics db sone sones velocity amplitude rms"},
    {Role::kPitch, "pitch"},
    {Role::kIgnored, "end offset stop confidence probability signature tick ticks quarters"},
    {Role::kMilliseconds, "ms msec millis millisecond milliseconds"},
    {Role::kSeconds, "sec secs second seconds sekunden"},
    {Role::kFrames, "frame frames sample samples"},
    {Role::kTime, "time times timestamp onset onsets start begin zeit temps tiempo"},
    {Role::kDownbeat, "downbeat downbeats"},
    {Role::kBeat, "beat beats position pos schlag"},
    {Role::kBar, "bar bars measure measures takt mesure"},
    {Role::kLabel, "label labels"},
    {Role::kIgnored, "index idx unnamed"},
};

std::vector<Column> count_cells(std::span<const Row> rows, std::size_t width) {
  std::vector<Column> columns(width);
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      columns[column].numbers += row[column].is_number();
      columns[column].integers += row[column].is_integer();
      columns[column].texts += row[column].is_text();
    }
  }
  return columns;
}

/// Text where a number was meant: "#DIV/0!", "inf" or "about 0.500".
bool is_spoilt_number(const Cell& cell) {
  const std::string_view text = cell.text;
  if (!cell.is_text() || text.size() > 40) return false;
  if ((text.starts_with('#') && text.ends_with('!')) || is_among(lower_case(text), "inf -inf infinity"))
    return true;
  const std::size_t point = text.find_first_of(".,");
  return point > 0 && point == text.find_last_of(".,") && point != std::string_view::npos &&
         point + 3 < text.size() && is_digit(text[point - 1]) &&
         std::ranges::all_of(text.substr(point + 1, 3), is_digit) && words_of(text).size() <= 1;
}

/// Tells rows apart by the columns that hold numbers in the sheet as a whole.
class RowJudge {
 public:
  RowJudge(const std::vector<Row>& rows, std::size_t width) : columns_(count_cells(rows, width)) {
    const auto in_use = [&](const Column& column) { return 2 * column.filled() > rows.size(); };
    columns_in_use_ = std::ranges::count_if(columns_, in_use);
  }

  /// Of the row's cells in columns of numbers, those that pass the test.
  std::size_t count(const Row& row, auto test) const {
    std::size_t cells = 0;
    for (std::size_t column = 0; column < row.cells.size(); ++column)
      cells += columns_[column].is_numeric() && std::invoke(test, row[column]);
    return cells;
  }

  bool is_data(const Row& row) const {
    const std::size_t spoilt = count(row, is_spoilt_number);
    return count(row, &Cell::is_number) + spoilt > 0 && count(row, &Cell::is_text) == spoilt;
  }

  /// Names most columns, unlike a title. A data frame's index has no name.
  bool spans_table(const Row& row) const {
    const std::size_t names = row.cells.size() - std::ranges::count_if(row.cells, &Cell::empty);
    return 2 * (names + row[0].empty()) > columns_in_use_;
  }

  bool is_known_header(const Row& row) const {
    const auto known = [](const Cell& cell) { return cell.is_text() && role_of(cell.text) > Role::kOther; };
    const bool key_and_value = count(row, &Cell::is_number) == 1 && count(row, &Cell::is_text) <= 1;
    return spans_table(row) && !is_data(row) && !key_and_value && std::ranges::any_of(row.cells, known);
  }

  bool is_other_header(const Row& row) const {
    return spans_table(row) && !is_data(row) && count(row, &Cell::is_number) == 0;
  }

  bool fits_as_header(const Row& comment) const {
    return comment.cells.size() == columns_.size() && std::ranges::none_of(comment.cells, &Cell::is_number);
  }

 private:
  std::vector<Column> columns_;
  std::size_t columns_in_use_ = 0;
};

/// The first of two rows of data in a row, since a title may be a number; failing that, the first of any.
std::size_t first_data_row(const std::vector<Row>& rows, const RowJudge& judge) {
  const auto is_data = [&](const Row& row) { return judge.is_data(row); };
  const auto run =
      std::ranges::adjacent_find(rows, [&](const Row& a, const Row& b) { return is_data(a) && is_data(b); });
  return (run != rows.end() ? run : std::ranges::find_if(rows, is_data)) - rows.begin();
}

bool is_units_row(const Row& row) {
  return std::ranges::all_of(row.cells, [](const Cell& cell) {
    const bool bracketed = cell.text.starts_with('(') || cell.text.starts_with('[');
    return cell.empty() || bracketed ||
           is_among(lower_case(cell.text),
                    "s sec seconds ms milliseconds frames samples bpm db hz % # unit units");
  });
}

/// The last row above the data that names a known kind of column, or that has a name over several columns of
/// numbers; failing that, the last that spans the table.
std::optional<std::size_t> find_header(const std::vector<Row>& rows, std::size_t first_data,
                                       const RowJudge& judge) {
  if (first_data == rows.size()) return rows.empty() ? std::nullopt : std::optional<std::size_t>(0);
  std::optional<std::size_t> spanning;
  for (std::size_t index = first_data; index-- > 0;) {
    const Row& row = rows[index];
    if (index > 0 && is_units_row(row)) continue;
    if (judge.is_known_header(row)) return index;
    if (!judge.is_other_header(row)) continue;
    if (judge.count(row, &Cell::is_text) >= 2) return index;
    if (!spanning) spanning = index;
  }
  return spanning;
}

void add_names(Table& table, const Row& header) {
  table.has_header = true;
  for (std::size_t index = 0; index < header.cells.size(); ++index) {
    Column& column = table.columns[index];
    if (header[index].empty()) continue;
    column.name += (column.name.empty() ? "" : " ") + shortened(header[index].text, 200);
    column.role = role_of(column.name);
  }
}

bool is_summary(const Row& row) {
  const auto first = std::ranges::find_if_not(row.cells, &Cell::empty);
  return is_among(lower_case(first->text), "total total: sum summe mean average median");
}

}  // namespace

std::string Table::title(std::size_t column) const {
  return columns[column].name.empty() ? "Column " + std::to_string(column + 1) : columns[column].name;
}

Role role_of(std::string_view name) {
  constexpr std::size_t kMostWords = 5;  // More is a title.
  const std::vector<std::string> words = words_of(name.substr(0, 200));
  if (words.size() > kMostWords) return Role::kOther;
  for (const auto& [role, vocabulary] : kVocabulary) {
    const std::string_view known = vocabulary;
    if (std::ranges::any_of(words, [&](const std::string& word) { return is_among(word, known); }))
      return role;
    // An "s" is a unit only at the end, and not as a performer's initial.
    const bool unit = !words.empty() && words.back() == "s" && name.contains('s') && !name.ends_with("'s");
    if (role == Role::kSeconds && unit) return role;
  }
  return name == "t" ? Role::kTime : Role::kOther;
}

void check_size(std::size_t rows, std::size_t columns) {
  limits::check_count(columns, limits::kPerformances, "columns");
  limits::check_count(rows, limits::kBeats, "rows");
  limits::check_count(rows * columns, limits::kTableCells, "cells");
}

Table find_table(Sheet sheet) {
  std::vector<Row>& rows = sheet.rows;
  std::size_t width = 0;
  for (const Row& row : rows) width = std::max(width, row.cells.size());
  check_size(rows.size(), width);

  const RowJudge judge(rows, width);
  std::size_t first_data = first_data_row(rows, judge);
  const std::optional<std::size_t> header = find_header(rows, first_data, judge);
  const bool has_units = header && *header + 1 < rows.size() && is_units_row(rows[*header + 1]);
  // A row of numbers is never passed over: a spoilt row below it is for the reader of times to refuse.
  const auto is_data = [&](const Row& row) { return judge.is_data(row); };
  first_data = header ? *header + 1 + has_units : std::ranges::find_if(rows, is_data) - rows.begin();
  while (rows.size() > first_data && is_summary(rows.back())) rows.pop_back();

  Table table{count_cells(std::span(rows).subspan(first_data), width), {}, {}, false, sheet.row_word};
  if (header) add_names(table, rows[*header]);
  if (has_units) add_names(table, rows[*header + 1]);
  if (!header && sheet.comment && judge.fits_as_header(*sheet.comment) &&
      judge.is_known_header(*sheet.comment))
    add_names(table, *sheet.comment);
  table.preamble.assign(rows.begin(), rows.begin() + header.value_or(first_data));
  rows.erase(rows.begin(), rows.begin() + first_data);
  table.rows = std::move(rows);
  return table;
}

}  // namespace agogic::io
