// The tables that come with beats: metadata, performers' names and phrase boundaries.
#include <algorithm>
#include <set>
#include <tuple>

#include "core/base/error.hpp"
#include "core/io/path.hpp"
#include "core/io/positions.hpp"
#include "core/io/table_readers.hpp"

namespace agogic::io {
namespace {

bool has_word(std::string_view text, std::string_view words) {
  return std::ranges::any_of(words_of(text.substr(0, 200)),
                             [&](const std::string& word) { return is_among(word, words); });
}

bool names_file(const Cell& cell) {
  return cell.text.contains('.') && cell.is_text() && has_known_extension(cell.text);
}

/// A column of beat times may repeat one file's name on each row; metadata names a new file on most.
bool mostly_distinct(const std::vector<std::vector<std::string>>& rows, int column) {
  std::set<std::string_view> names;
  for (const auto& row : rows) names.insert(row[column]);
  return 2 * names.size() > rows.size();
}

std::optional<std::size_t> find_column(const Table& table, auto test) {
  for (std::size_t column = 0; column < table.columns.size(); ++column)
    if (table.columns[column].filled() > 0 && test(table.columns[column], column)) return column;
  return std::nullopt;
}

struct PhraseColumns {
  std::size_t bar = 0;
  std::optional<std::size_t> beat;
  std::optional<std::size_t> group;
};

std::optional<PhraseColumns> find_phrase_columns(const Table& table) {
  const auto named = [&](std::string_view words) {
    return find_column(table, [&](const Column& column, std::size_t) {
      return has_word(column.name, words) && !has_word(column.name, "end last");
    });
  };
  std::optional<std::size_t> bar = named("bar bars measure takt");
  if (!bar) bar = named("start first begin");
  if (!bar)
    bar = find_column(table, [&](const Column&, std::size_t column) {
      return !table.rows[0][column].empty() && is_digit(table.rows[0][column].text[0]);
    });
  if (!bar) return std::nullopt;
  const auto is_times = [&](const Column& column, std::size_t index) {
    return (column.integers < column.numbers && index != *bar && !is_count(table, index) &&
            !has_word(column.name, "end last")) ||
           column.role == Role::kSeconds || has_word(column.name, "time times");
  };
  if (find_column(table, is_times)) return std::nullopt;
  PhraseColumns columns{*bar, named("beat"), named("group label section theme")};
  if (columns.beat == bar) columns.beat.reset();
  if (!table.has_header && *bar + 1 < table.columns.size() && table.columns[*bar + 1].is_numeric())
    columns.beat = *bar + 1;
  if (!columns.group)
    columns.group = find_column(table, [&](const Column& column, std::size_t index) {
      return index != *bar && !column.is_numeric();
    });
  return columns;
}

std::optional<PhraseStart> parse_phrase_start(const Row& row, const PhraseColumns& columns) {
  constexpr int kLatestBeat = 16;
  const Cell& bar = row[columns.bar];
  std::optional<GridColumn> start = parse_bar_and_beat(bar.text);
  if (bar.is_integer() && std::ranges::all_of(bar.text, is_digit))
    start = GridColumn{static_cast<int>(bar.number), 1};
  if (start && columns.beat && !row[*columns.beat].empty())
    start->beat = row[*columns.beat].is_integer() ? static_cast<int>(row[*columns.beat].number) : 0;
  if (!start || start->beat < 1 || start->beat > kLatestBeat) return std::nullopt;
  return PhraseStart{start->bar, start->beat, columns.group ? row[*columns.group].text : ""};
}

}  // namespace

bool read_metadata(const Sheet& sheet, Document& document) {
  const std::vector<Row>& rows = sheet.rows;
  const auto top_end = rows.begin() + std::min<std::size_t>(rows.size(), 20);
  const auto first = std::find_if(rows.begin(), top_end,
                                  [](const Row& row) { return std::ranges::any_of(row.cells, names_file); });
  const auto header = first == top_end || first == rows.begin() ? rows.begin() : first - 1;
  if (rows.end() - header < 2 || header->cells.size() < 2 || std::ranges::any_of(header->cells, names_file))
    return false;
  check_size(rows.size(), header->cells.size());
  MetadataTable table;
  for (std::size_t column = 0; column < header->cells.size(); ++column) {
    const bool by_name = has_word((*header)[column].text, "file filename path stem");
    const auto is_file = [&](const Row& row) {
      return names_file(row[column]) || (by_name && row[column].is_text());
    };
    if (!is_file(header[1]) && !is_file(rows.back())) continue;
    if (2 * std::count_if(header + 1, rows.end(), is_file) >= rows.end() - header)
      table.file_columns.push_back(column);
  }
  if (table.file_columns.empty()) return false;
  for (const Cell& cell : header->cells) table.header.push_back(cell.text);
  for (auto row = header + 1; row != rows.end(); ++row) {
    table.rows.emplace_back();
    for (std::size_t column = 0; column < table.header.size(); ++column)
      table.rows.back().push_back((*row)[column].text);
  }
  if (std::ranges::none_of(table.file_columns,
                           [&](int column) { return mostly_distinct(table.rows, column); }))
    return false;
  document.metadata = std::move(table);
  return true;
}

bool read_performer_names(const Sheet& sheet, Document& document) {
  constexpr std::string_view kNameWords = "name names";
  if (sheet.rows.empty()) return false;
  const Row& top = sheet.rows[0];
  const auto is_pair = [](const Row& row) {
    return row[2].empty() && (row[0].is_text() || row[1].is_text());
  };
  const auto has_fraction = [](const Row& row) {
    return (row[0].is_number() && !row[0].is_integer()) || (row[1].is_number() && !row[1].is_integer());
  };
  const auto heads = [&](std::size_t name) {
    return has_word(top[1 - name].text, "id pid column") &&
           has_word(top[name].text, "name pianist performer");
  };
  const bool has_header = heads(0) || heads(1);
  if (!has_header && !has_word(stem_of(document.path), kNameWords)) return false;
  if (!std::ranges::all_of(sheet.rows, is_pair) || std::ranges::any_of(sheet.rows, has_fraction))
    return false;
  const auto digits_in = [&](std::size_t column) {
    return std::ranges::count_if(
        sheet.rows, [&](const Row& row) { return std::ranges::any_of(row[column].text, is_digit); });
  };
  const std::size_t name = (has_header ? heads(1) : digits_in(0) >= digits_in(1)) ? 1 : 0;
  for (auto row = sheet.rows.begin() + has_header; row != sheet.rows.end(); ++row)
    if (!(*row)[0].empty() && !(*row)[1].empty())
      document.performer_names.push_back({(*row)[1 - name].text, (*row)[name].text});
  return !document.performer_names.empty();
}

bool read_phrase_starts(const Table& table, Document& document) {
  const auto says_phrase = [](std::string_view text) { return lower_case(text).contains("phrase"); };
  const bool announced = says_phrase(file_name_of(document.path)) ||
                         std::ranges::any_of(table.columns, says_phrase, &Column::name);
  const std::optional<PhraseColumns> columns =
      announced && !table.rows.empty() ? find_phrase_columns(table) : std::nullopt;
  if (!columns) return false;
  const auto readable = [&](const Row& row) { return parse_phrase_start(row, *columns).has_value(); };
  const bool times = std::ranges::any_of(table.rows, [&](const Row& row) {
    return !readable(row) && row[columns->bar].is_number() &&
           row[columns->bar].text.find_first_of(".,") != std::string::npos;
  });
  if (times) return false;
  for (const Row& row : table.rows) {
    const std::optional<PhraseStart> start = parse_phrase_start(row, *columns);
    const std::string fault = table.place(row) + ": " + quoted_text(row[columns->bar].text);
    if (!start)
      throw InputError(fault +
                       " does not start a phrase. Give a bar, or a bar and a beat from 1, such as 9 or 8.3.");
    const auto& starts = document.phrase_starts;
    if (!starts.empty() &&
        std::tie(start->bar, start->beat) <= std::tie(starts.back().bar, starts.back().beat))
      throw InputError(fault + " is not after the start of the phrase before it.");
    document.phrase_starts.push_back(*start);
  }
  return true;
}

}  // namespace agogic::io
