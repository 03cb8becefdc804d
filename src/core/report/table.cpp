#include "core/report/table.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>

namespace agogic {
namespace {

std::string csv_field(const Cell& cell, char separator) {
  std::string text = cell.text;
  const auto first = text.find_first_not_of(" \t\r\n");
  if (is_missing(cell.value) && first != std::string::npos && std::string_view("=+-@").contains(text[first]))
    text.insert(0, "'");
  // A spreadsheet set to another locale splits at semicolons or tabs, so those are quoted too.
  if (text.find_first_of(std::string("\"\r\n;\t") + separator) == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

std::string latex_text(std::string_view text) {
  static constexpr std::pair<std::string_view, std::string_view> kCommands[] = {{"\\", "\\textbackslash{}"},
                                                                                {"~", "\\textasciitilde{}"},
                                                                                {"^", "\\textasciicircum{}"},
                                                                                {"<", "\\textless{}"},
                                                                                {">", "\\textgreater{}"},
                                                                                {"|", "\\textbar{}"},
                                                                                {"[", "{[}"},
                                                                                {"*", "{*}"},
                                                                                {"\n", " "},
                                                                                {"ρ", "$\\rho$"},
                                                                                {"±", "$\\pm$"},
                                                                                {"−", "$-$"}};
  std::string out;
  while (!text.empty()) {
    const auto* command =
        std::ranges::find_if(kCommands, [&](const auto& entry) { return text.starts_with(entry.first); });
    if (command != std::end(kCommands)) {
      out += command->second;
      text.remove_prefix(command->first.size());
      continue;
    }
    if (std::string_view("#$%&_{}").contains(text.front())) out += '\\';
    out += text.front();
    text.remove_prefix(1);
  }
  return out;
}

std::vector<Cell> header_of(const Table& table) {
  std::vector<Cell> cells;
  cells.reserve(table.columns.size());
  for (const Column& column : table.columns) cells.push_back({column.title});
  return cells;
}

template <typename Format>
std::string joined(const std::vector<Cell>& cells, const std::string& separator, Format format) {
  std::string line;
  for (const Cell& cell : cells) line += (&cell == cells.data() ? "" : separator) + format(cell);
  return line;
}

}  // namespace

std::string fixed(double value, int decimals, const std::string& missing) {
  if (is_missing(value)) return missing;
  std::array<char, 400> digits;  // The largest double has 309 digits before the point.
  std::string text(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                                std::chars_format::fixed, decimals)
                                      .ptr);
  const bool negative_zero = text.front() == '-' && text.find_first_not_of("-0.") == std::string::npos;
  return negative_zero ? text.substr(1) : text;
}

Cell number(double value, int decimals, const std::string& missing) {
  return {fixed(value, decimals, missing), value};
}

Cell interval(double low, double high, int decimals) {
  return {is_missing(low) ? "undefined" : "[" + fixed(low, decimals) + ", " + fixed(high, decimals) + "]",
          low};
}

std::string count_of(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string clock_time(double seconds) {
  const long long tenths = std::llround(std::max(seconds, 0.0) * 10);
  return std::to_string(tenths / 600) + (tenths % 600 < 100 ? ":0" : ":") + fixed(tenths % 600 / 10.0, 1);
}

std::string to_csv(const Table& table, char separator) {
  const auto line = [&](const std::vector<Cell>& cells) {
    return joined(cells, {separator}, [&](const Cell& cell) { return csv_field(cell, separator); }) + '\n';
  };
  std::string out = line(header_of(table));
  for (const auto& row : table.rows) out += line(row);
  return out;
}

std::string to_latex(const Table& table) {
  const auto line = [](const std::vector<Cell>& cells) {
    const auto format = [](const Cell& cell) {
      return cell.best ? "\\textbf{" + latex_text(cell.text) + "}" : latex_text(cell.text);
    };
    return "    " + joined(cells, " & ", format) + " \\\\\n";
  };
  std::string alignment;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const auto numeric = [&](const auto& row) { return !is_missing(row[column].value); };
    alignment += std::ranges::any_of(table.rows, numeric) ? 'r' : 'l';
  }
  std::string out = "% Needs \\usepackage{booktabs}\n\\begin{table}\n  \\centering\n  \\caption{" +
                    latex_text(table.title) + "}\n  \\begin{tabular}{" + alignment + "}\n    \\toprule\n" +
                    line(header_of(table)) + "    \\midrule\n";
  for (const auto& row : table.rows) out += line(row);
  return out + "    \\bottomrule\n  \\end{tabular}\n\\end{table}\n";
}

}  // namespace agogic
