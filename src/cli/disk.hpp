// The file system, for the command and the tests.
#pragma once

#include <filesystem>
#include <vector>

#include "core/base/file.hpp"

namespace agogic {

/// Throws InputError if the file cannot be read, or, before reading it, if it is past the size limit.
File load_file(const std::filesystem::path& path);

/// The regular files in and below a folder, sorted. Links are not followed out of it.
std::vector<std::filesystem::path> files_below(const std::filesystem::path& folder);

}  // namespace agogic
