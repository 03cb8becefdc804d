// Text with a row on each line, whatever separates its cells.
#include <algorithm>

#include "core/io/cells.hpp"
#include "core/io/limits.hpp"
#include "core/io/table.hpp"
#include "core/io/text.hpp"

namespace agogic::io {
namespace {

constexpr char kBlanks = ' ';      // Any run of spaces and tabs separates.
constexpr char kOneColumn = '\n';  // Nothing does.
constexpr std::size_t kNowhere = std::string_view::npos;

/// The length of the mark that makes this line a comment, or 0. Audacity starts the line that holds a label's
/// frequencies with a backslash. A spreadsheet's errors, such as "#REF!", are cells.
std::size_t comment_mark(std::string_view line) {
  if (line.starts_with('#')) {
    const std::string_view cell = line.substr(0, line.find_first_of(",;\t "));
    return is_among(cell, "#N/A #REF! #VALUE! #DIV/0! #NAME? #NUM! #NULL!") ? 0 : 1;
  }
  for (const std::string_view mark : {"%", "//", "\\\t", "\\ ", "\\,", "\\;", "```"})
    if (line.starts_with(mark)) return mark.size();
  return 0;
}

std::string_view without_remark(std::string_view line) {
  if (line.empty() || !is_digit(line.front()) || line.contains('"')) return line;
  for (std::size_t at = line.find('#'); at != kNowhere; at = line.find('#', at + 1))
    if ((line[at - 1] == ' ' || line[at - 1] == '\t') && line.substr(at).starts_with("# "))
      return line.substr(0, at);
  return line;
}

/// Drops the quotes, so that only the separators outside them are left. A comma beside a quote is doubled,
/// lest it pass for a decimal comma.
std::string without_quotes(std::string_view line) {
  std::string plain;
  bool in_quotes = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') {
      in_quotes = !in_quotes;
      if (in_quotes ? plain.ends_with(',') : line.substr(i).starts_with("\",")) plain += ',';
    } else {
      plain += in_quotes && std::string_view(",;\t ").contains(line[i]) ? '.' : line[i];
    }
  }
  return plain;
}

/// The first lines that are neither empty nor comments.
std::vector<std::string> sample_lines(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty() && lines.size() < 200) {
    const std::string_view line = trimmed(without_remark(trimmed(take_line(text))));
    if (std::string plain = without_quotes(line); !plain.empty() && comment_mark(line) == 0)
      lines.push_back(std::move(plain));
  }
  return lines;
}

bool is_number(std::string_view text) { return !is_missing(parse_number(text)); }

/// Whether lines such as "12,3" hold two whole numbers and not one with a decimal comma: they do under a
/// header of two names, and where the second counts the beats of each bar.
bool comma_parts_integers(const std::vector<std::string>& lines) {
  const auto first = std::ranges::find_if(lines, is_number);
  if (first == lines.end() || !first->contains(',')) return false;
  if (first != lines.begin() && std::ranges::count(first[-1], ',') == 1) {
    const std::string_view header = first[-1];
    if (!header.contains(", ") || role_of(header) > Role::kOther) {
      const auto has_comma = [](const std::string& line) { return line.contains(','); };
      const auto zero_led = [](const std::string& line) {
        return line.contains(",0") && !line.ends_with(",0");
      };
      if (std::all_of(first, lines.end(), has_comma) && std::none_of(first, lines.end(), zero_led))
        return true;
    }
  }
  const auto beat = [](const std::string& line) { return parse_number(line.substr(line.find(',') + 1)); };
  const auto breaks_count = [&](const std::string& a, const std::string& b) {
    return beat(b) != 1 && beat(b) != beat(a) + 1;
  };
  return lines.end() - first >= 3 && std::adjacent_find(first, lines.end(), breaks_count) == lines.end();
}

char choose_separator(std::string_view text) {
  const std::vector<std::string> lines = sample_lines(text);
  const auto count = [&](auto test) { return static_cast<std::size_t>(std::ranges::count_if(lines, test)); };
  const auto has_digit = [](std::string_view line) { return std::ranges::any_of(line, is_digit); };
  const std::size_t lone_numbers = count(is_number);
  const std::size_t with_digits = count(has_digit);
  const auto is_usual = [&](char separator) {
    const auto parted = [&](std::string_view line) { return line.contains(separator) && !is_number(line); };
    if (2 * count(parted) > lines.size() - lone_numbers) return true;
    return 2 * count([&](std::string_view line) { return parted(line) && has_digit(line); }) >
           with_digits - lone_numbers;
  };
  if (is_usual('\t')) return '\t';
  if (is_usual(';')) return ';';
  const std::size_t spaced = count([](std::string_view line) {
    const std::size_t space = line.find_first_of(" \t");
    return space != kNowhere && !is_number(line) && is_number(line.substr(0, space)) &&
           !trimmed(line.substr(space)).starts_with(',');
  });
  const std::size_t with_commas = count([&](std::string_view line) {
    return (is_digit(line[0]) || line[0] == ',') && line.contains(',') && !is_number(line);
  });
  if (spaced > 0 && spaced >= with_commas && 2 * (spaced + lone_numbers) > with_digits) return kBlanks;
  if (with_commas == 0 && 2 * lone_numbers > with_digits)
    return comma_parts_integers(lines) ? ',' : kOneColumn;
  return with_commas > 0 || is_usual(',') ? ',' : kBlanks;
}

class Splitter {
 public:
  Splitter(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  Sheet split(int lines_before) {
    Sheet sheet;
    for (line_ = lines_before + 1; !rest_.empty(); ++line_) {
      std::string_view line = take_line(rest_);
      if (trimmed(line).empty()) continue;
      if (const std::size_t mark = comment_mark(trimmed(line)); mark > 0) {
        if (sheet.rows.empty())
          sheet.comment = Splitter("", separator_).split_line(trimmed(line).substr(mark));
        continue;
      }
      Row row = split_line(without_remark(line));
      if (!std::ranges::all_of(row.cells, &Cell::empty)) sheet.rows.push_back(std::move(row));
      limits::check_count(sheet.rows.size(), limits::kBeats, "rows");
    }
    return sheet;
  }

 private:
  bool separates(char letter) const {
    return letter == separator_ || (separator_ == kBlanks && letter == '\t');
  }

  Row split_line(std::string_view line) {
    Row row{line_};
    row.cells.reserve(last_width_);
    for (bool more = true; more;) {
      limits::check_count(++cell_count_, limits::kTableCells, "cells");
      if (separator_ == kBlanks) line = trimmed(line);
      while (line.starts_with(' ')) line.remove_prefix(1);
      const std::optional<std::string> text = line.starts_with('"') ? take_quoted(line) : std::nullopt;
      const std::string_view plain(line.begin(),
                                   std::ranges::find_if(line, [&](char c) { return separates(c); }));
      // Between blanks, "Time (s)" is still one name.
      if (separator_ == kBlanks && !row.cells.empty() && row.cells.back().is_text() && plain.starts_with('('))
        row.cells.back().text.append(" ").append(plain);
      else
        row.cells.push_back(make_cell(text ? *text : plain));
      more = plain.size() < line.size();
      line.remove_prefix(plain.size() + (more ? 1 : 0));
    }
    last_width_ = row.cells.size();
    return row;
  }

  /// Takes a quoted cell from the front of `line`; in CSV it may run over a few more lines. A quote that no
  /// other closes at the end of a cell is an ordinary letter, and nothing is taken.
  std::optional<std::string> take_quoted(std::string_view& line) {
    const int most_lines = separator_ == ',' || separator_ == ';' ? 20 : 0;
    std::string text;
    std::string_view ahead = line.substr(1);
    std::string_view rest = rest_;
    for (int lines = 0;;) {
      const std::size_t quote = ahead.find('"');
      text += ahead.substr(0, quote);
      if (quote == kNowhere) {
        if (rest.empty() || ++lines > most_lines) return std::nullopt;
        text += ' ';
        ahead = take_line(rest);
      } else if (ahead.substr(quote).starts_with("\"\"")) {
        text += '"';
        ahead.remove_prefix(quote + 2);
      } else {
        ahead.remove_prefix(quote + 1);
        while (separator_ != kBlanks && ahead.starts_with(' ')) ahead.remove_prefix(1);
        if (!ahead.empty() && !separates(ahead.front())) return std::nullopt;
        line = ahead;
        rest_ = rest;
        line_ += lines;
        return text;
      }
    }
  }

  std::string_view rest_;
  char separator_;
  int line_ = 0;
  std::size_t cell_count_ = 0;
  std::size_t last_width_ = 0;
};

}  // namespace

Sheet split_text(std::string_view text) {
  std::string_view rest = text;
  const std::string_view first = take_line(rest);
  const bool tells_excel = first.size() == 5 && lower_case(first).starts_with("sep=");
  return tells_excel ? Splitter(rest, first[4]).split(1) : Splitter(text, choose_separator(text)).split(0);
}

}  // namespace agogic::io
