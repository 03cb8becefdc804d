#include "cli/disk.hpp"

#include <algorithm>
#include <fstream>

#include "core/base/error.hpp"
#include "core/io/limits.hpp"

namespace agogic {
namespace fs = std::filesystem;

File load_file(const fs::path& path) {
  std::error_code error;
  const auto size = fs::file_size(path, error);
  if (error) throw InputError("Cannot be opened: " + error.message() + ".");
  limits::check_file_size(path.generic_string(), size);
  File file{path.generic_string(), std::string(size, '\0')};
  std::ifstream stream(path, std::ios::binary);
  if (!stream.read(file.bytes.data(), static_cast<std::streamsize>(size)))
    throw InputError("Cannot be read.");
  return file;
}

std::vector<fs::path> files_below(const fs::path& folder) {
  std::vector<fs::path> paths;
  for (const auto& entry : fs::recursive_directory_iterator(folder))
    if (entry.is_regular_file() && !entry.is_symlink()) paths.push_back(entry.path());
  std::ranges::sort(paths);
  return paths;
}

}  // namespace agogic
