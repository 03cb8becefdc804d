// Zip archives in memory.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/file.hpp"

namespace agogic {

bool is_zip(std::string_view bytes);

/// Every file of the archive, in its order. Throws InputError if it is damaged or past a limit.
std::vector<File> read_zip(std::string_view bytes);

/// The same files always give the same bytes.
std::string write_zip(const std::vector<File>& files);

struct ZipEntry {
  std::string path;
  std::uint64_t bytes = 0;  ///< Unpacked, as the archive states it. No more than this is ever unpacked.
  bool encrypted = false;
  std::uint64_t directory_offset = 0;
};

/// Unpacks chosen files of an archive, which must outlive it. Throws InputError as read_zip does.
class ZipReader {
 public:
  explicit ZipReader(std::string_view bytes);
  ~ZipReader();

  /// The files, without the folders.
  const std::vector<ZipEntry>& entries() const { return entries_; }
  std::string unpack(const ZipEntry& entry);

 private:
  struct Archive;
  std::unique_ptr<Archive> archive_;
  std::vector<ZipEntry> entries_;
};

/// Counts unpacked bytes across archives within archives.
class UnzipBudget {
 public:
  /// Throws InputError once the total is past limits::kUnzippedBytes.
  void spend(std::uint64_t bytes);

 private:
  std::uint64_t spent_ = 0;
};

}  // namespace agogic
