#include "core/io/limits.hpp"

#include <string>

#include "core/base/error.hpp"
#include "core/io/path.hpp"

namespace agogic::limits {

std::uint64_t bytes_allowed(std::string_view path) {
  const std::string extension = extension_of(path);
  return extension == "zip" || extension == "agogic" ? kArchiveBytes : kFileBytes;
}

void check_count(std::size_t count, std::size_t limit, std::string_view things) {
  if (count <= limit) return;
  throw InputError("Has more than the limit of " + std::to_string(limit) + " " + std::string(things) +
                   ". Split it into smaller files.");
}

void check_duration(double seconds) {
  if (seconds <= kDurationSeconds) return;
  throw InputError("Lasts longer than the limit of " +
                   std::to_string(static_cast<int>(kDurationSeconds / 3600)) +
                   " hours. Cut out the part to analyse.");
}

}  // namespace agogic::limits
