#include "core/io/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

#include <iconv.h>

#include "core/base/error.hpp"

namespace agogic {

std::string decode_text(std::string_view bytes) {
  const char* encoding = bytes.starts_with("\xFF\xFE")   ? "UTF-16LE"
                         : bytes.starts_with("\xFE\xFF") ? "UTF-16BE"
                                                         : "UTF-8";
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw InputError("Cannot be decoded here. Save it as UTF-8.");
  std::string text(3 * bytes.size(), '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  while (in_left > 0 && iconv(converter, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1)) {
    out = std::ranges::copy(std::string_view("\uFFFD"), out).out;
    out_left -= 3;
    ++in;
    --in_left;
  }
  iconv_close(converter);
  return {text.data() + (text.starts_with("\uFEFF") ? 3 : 0), out};
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower)
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  const auto blank = [](char letter) { return static_cast<unsigned char>(letter) <= ' '; };
  while (!text.empty() && (blank(text.front()) || text.starts_with(kNoBreakSpace)))
    text.remove_prefix(blank(text.front()) ? 1 : kNoBreakSpace.size());
  while (!text.empty() && (blank(text.back()) || text.ends_with(kNoBreakSpace)))
    text.remove_suffix(blank(text.back()) ? 1 : kNoBreakSpace.size());
  return text;
}

std::string_view take_line(std::string_view& text) {
  const auto end = std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
  const std::string_view line(text.begin(), end);
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

std::vector<std::string> words_of(std::string_view text) {
  const auto small = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  const auto capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  std::vector<std::string> words;
  char previous = ' ';
  bool in_word = false;
  for (std::size_t i = 0; i < text.size(); previous = text[i++]) {
    // The two-byte characters of UTF-8 are the accented Latin, Greek and Cyrillic letters.
    const bool accented = (text[i] & 0xE0) == 0xC0 || (previous & 0xE0) == 0xC0;
    const bool letter = small(text[i]) || capital(text[i]) || accented;
    if (letter && (!in_word || (capital(text[i]) && small(previous)))) words.emplace_back();
    if (letter) words.back() += lower_case(text.substr(i, 1));
    in_word = letter;
  }
  return words;
}

bool is_among(std::string_view word, std::string_view words) {
  for (std::size_t start = 0; start < words.size();) {
    const std::size_t end = std::min(words.find(' ', start), words.size());
    if (words.substr(start, end - start) == word) return true;
    start = end + 1;
  }
  return false;
}

std::string shortened(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  while (bytes > 0 && (text[bytes] & 0xC0) == 0x80) --bytes;
  return std::string(text.substr(0, bytes)) + "…";
}

std::string quoted_text(std::string_view text) {
  std::string shown = shortened(text);
  std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' '; }, ' ');
  return '"' + shown + '"';
}

std::string decimal_text(double number) {
  std::array<char, 400> digits;  // Enough for the smallest and the largest double.
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed).ptr};
}

}  // namespace agogic
