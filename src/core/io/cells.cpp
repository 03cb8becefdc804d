#include "core/io/cells.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "core/io/text.hpp"

namespace agogic::io {
namespace {

/// A decimal without a sign. Up to 15 digits, both they and the power of ten are exact in a double, so one
/// division rounds as strtod does, which is slow in WebAssembly.
double parse_decimal(std::string_view text) {
  std::uint64_t digits = 0;
  std::size_t count = 0;
  double scale = 1;
  bool point = false;
  std::size_t i = 0;
  for (; i < text.size(); ++i) {
    if (is_digit(text[i])) {
      digits = digits * 10 + (text[i] - '0');
      ++count;
      if (point) scale *= 10;
    } else if ((text[i] == '.' || text[i] == ',') && !point) {
      point = true;
    } else {
      break;
    }
  }
  if (count == 0 || (i < text.size() && text[i] != 'e' && text[i] != 'E')) return kMissing;
  if (i == text.size() && count <= 15) return static_cast<double>(digits) / scale;
  std::string copy(text);
  std::ranges::replace(copy, ',', '.');
  char* end = nullptr;
  const double number = std::strtod(copy.c_str(), &end);
  return end == copy.data() + copy.size() && std::isfinite(number) ? number : kMissing;
}

/// Minutes and seconds, or hours, minutes and seconds. The seconds have two digits, unlike the label "12:3".
double parse_clock(std::string_view text) {
  if (std::ranges::count(text, ':') > 2) return kMissing;
  double minutes = 0;
  for (std::size_t colon = text.find(':'); colon != std::string_view::npos; colon = text.find(':')) {
    minutes = minutes * 60 + parse_decimal(text.substr(0, colon));
    text.remove_prefix(colon + 1);
  }
  const double seconds = minutes * 60 + parse_decimal(text);
  return text.size() >= 2 && is_digit(text[1]) && std::isfinite(seconds) ? seconds : kMissing;
}

}  // namespace

const Cell& Row::operator[](std::size_t column) const {
  static const Cell kEmpty;
  return column < cells.size() ? cells[column] : kEmpty;
}

double parse_number(std::string_view text) {
  double factor = 1;
  for (const std::string_view sign : {"-", "−", "+"}) {
    if (!text.starts_with(sign)) continue;
    text.remove_prefix(sign.size());
    if (sign != "+") factor = -1;
    break;
  }
  double divisor = 1;
  if (!text.empty() && !is_digit(text.back())) {
    for (const std::string_view unit : {"ms", "sec", "s"}) {
      if (!text.ends_with(unit)) continue;
      text = trimmed(text.substr(0, text.size() - unit.size()));
      if (unit == "ms") divisor = 1000;
      break;
    }
  }
  const double number = parse_decimal(text);
  return factor * (is_missing(number) && text.contains(':') ? parse_clock(text) : number) / divisor;
}

Cell make_cell(std::string_view text) {
  text = trimmed(text);
  const double number = parse_number(text);
  const bool absent = is_missing(number) && text.size() <= 4 &&
                      is_among(lower_case(text), "na n/a #n/a nan null none - -- – — ?");
  return absent ? Cell{} : Cell{std::string(text), number};
}

Cell make_cell(double number) { return std::isfinite(number) ? Cell{decimal_text(number), number} : Cell{}; }

}  // namespace agogic::io
