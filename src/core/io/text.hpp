#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace agogic {

/// Valid UTF-8, from UTF-8 or from the UTF-16 that a byte-order mark announces. The mark is dropped, and a
/// byte that is no character becomes U+FFFD.
std::string decode_text(std::string_view bytes);

/// Lowers the letters A to Z.
std::string lower_case(std::string_view text);

/// Without the spaces, no-break spaces, tabs and line ends around it.
std::string_view trimmed(std::string_view text);

/// Removes the first line from `text`, whichever kind of end it has, and returns it without that end.
std::string_view take_line(std::string_view& text);

/// The runs of letters in lower case: "beatTime_2 (s)" gives "beat", "time" and "s".
std::vector<std::string> words_of(std::string_view text);

/// Whether `word` is among `words`, which are separated by spaces.
bool is_among(std::string_view word, std::string_view words);

/// At most `bytes` of the text, cut between characters, with "…" if there is more.
std::string shortened(std::string_view text, std::size_t bytes = 40);

/// Shortened and in quotes, for a message.
std::string quoted_text(std::string_view text);

/// The fewest digits that read back as the same number, with no exponent.
std::string decimal_text(double number);

inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

}  // namespace agogic
