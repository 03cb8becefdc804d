// The parts of a path that has '/' between folders.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "core/io/text.hpp"

namespace agogic {

/// For is_among: the extensions that announce a file for Agogic.
inline constexpr std::string_view kMidiExtensions = "mid midi smf rmi kar";
inline constexpr std::string_view kBeatExtensions = "txt csv tsv beats beat lab svl jams match xlsx";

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

/// The name with its last `depth` folders: 1 gives "b/c.mid" of "a/b/c.mid".
inline std::string_view tail_of(std::string_view path, std::size_t depth) {
  std::size_t slash = path.rfind('/');
  for (; depth > 0 && slash != std::string_view::npos; --depth) slash = path.substr(0, slash).rfind('/');
  return path.substr(slash + 1);
}

/// "a/b/c.mid" gives "a/b/c".
inline std::string_view without_extension(std::string_view path) {
  return path.substr(0, folder_of(path).size() + stem_of(path).size());
}

inline bool has_known_extension(std::string_view path) {
  const std::string extension = extension_of(path);
  return is_among(extension, kMidiExtensions) || is_among(extension, kBeatExtensions);
}

}  // namespace agogic
