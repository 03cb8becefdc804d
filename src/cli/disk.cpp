#include "cli/disk.hpp"

#include <algorithm>
#include <fstream>

#include "core/base/error.hpp"
#include "core/io/document.hpp"
#include "core/io/limits.hpp"

namespace agogic {
namespace fs = std::filesystem;

File load_file(const fs::path& path) {
  std::error_code error;
  const auto size = fs::file_size(path, error);
  if (error) throw InputError("Cannot be opened: " + error.message() + ".");
  if (size > limits::bytes_allowed(path.generic_string()))
    throw InputError(refusal_unread(path.generic_string(), size)->message);
  File file{path.generic_string(), std::string(size, '\0')};
  std::ifstream stream(path, std::ios::binary);
  if (!stream.read(file.bytes.data(), static_cast<std::streamsize>(size)))
    throw InputError("Cannot be read.");
  return file;
}

std::vector<fs::path> files_below(const fs::path& folder) {
  std::vector<fs::path> paths;
  try {
    for (const auto& entry : fs::recursive_directory_iterator(folder))
      if (!entry.is_symlink() && entry.is_regular_file()) paths.push_back(entry.path());
  } catch (const fs::filesystem_error& error) {
    throw InputError("Cannot be listed: " + error.code().message() + ".");
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace agogic
