// The parts of a path that has '/' between folders.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace agogic {

/// Lowers the letters A to Z.
inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower)
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  return lower;
}

/// "a/b/c.mid" gives "c.mid".
inline std::string_view file_name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

/// "a/b/c.mid" gives "a/b/", and "c.mid" nothing.
inline std::string_view folder_of(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }

/// "a/b/c.mid" gives "c".
inline std::string_view stem_of(std::string_view path) {
  const std::string_view name = file_name_of(path);
  return name.substr(0, name.rfind('.'));
}

/// "a/b/c.MID" gives "mid".
inline std::string extension_of(std::string_view path) {
  const std::string_view name = file_name_of(path);
  return lower_case(name.substr(std::min(stem_of(name).size() + 1, name.size())));
}

}  // namespace agogic
