#pragma once

#include <string>

namespace agogic {

/// A file in memory. The core never touches the file system.
struct File {
  std::string path;  ///< UTF-8, with '/' between folders.
  std::string bytes;
};

}  // namespace agogic
