#include "core/io/zip.hpp"

#include <algorithm>

#include <unzip.h>
#include <zip.h>

#include "core/base/error.hpp"
#include "core/io/limits.hpp"
#include "core/io/text.hpp"

namespace agogic {
namespace {

/// What minizip takes for a file: it reads from `source` and writes to `sink`.
struct MemoryFile {
  std::string_view source;
  std::string sink;
  std::uint64_t offset = 0;

  static MemoryFile& of(void* stream) { return *static_cast<MemoryFile*>(stream); }

  static uLong read(void* /*opaque*/, void* stream, void* buffer, uLong size) {
    MemoryFile& file = of(stream);
    const std::size_t count = file.source.copy(static_cast<char*>(buffer), size, file.offset);
    file.offset += count;
    return count;
  }

  static uLong write(void* /*opaque*/, void* stream, const void* buffer, uLong size) {
    MemoryFile& file = of(stream);
    file.sink.replace(file.offset, size, static_cast<const char*>(buffer), size);
    file.offset += size;
    return size;
  }

  static long seek(void* /*opaque*/, void* stream, ZPOS64_T offset, int origin) {
    MemoryFile& file = of(stream);
    const std::uint64_t size = file.source.size() + file.sink.size();
    if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset += file.offset;
    if (origin == ZLIB_FILEFUNC_SEEK_END) offset += size;
    if (offset > size) return -1;
    file.offset = offset;
    return 0;
  }

  zlib_filefunc64_def callbacks() {
    const auto succeed = [](void*, void*) { return 0; };
    return {.zopen64_file = [](void* opaque, const void*, int) { return opaque; },
            .zread_file = read,
            .zwrite_file = write,
            .ztell64_file = [](void*, void* stream) -> ZPOS64_T { return of(stream).offset; },
            .zseek64_file = seek,
            .zclose_file = succeed,
            .zerror_file = succeed,
            .opaque = this};
  }
};

void expect_intact(bool intact) {
  if (!intact) throw InputError("Is a damaged or incomplete zip archive. Download or pack it again.");
}

ZipEntry current_entry(unzFile handle) {
  unz_file_info64 info{};
  std::string name(1024, '\0');
  expect_intact(unzGetCurrentFileInfo64(handle, &info, name.data(), name.size(), nullptr, 0, nullptr, 0) ==
                UNZ_OK);
  name.resize(std::min<std::size_t>(info.size_filename, name.size()));
  std::ranges::replace(name, '\\', '/');
  return {decode_text(name), info.uncompressed_size, (info.flag & 1) != 0, unzGetOffset64(handle)};
}

}  // namespace

struct ZipReader::Archive {
  MemoryFile file;
  unzFile handle = nullptr;

  ~Archive() { unzClose(handle); }
};

ZipReader::ZipReader(std::string_view bytes) : archive_(std::make_unique<Archive>()) {
  if (bytes.starts_with("PK\5\6")) return;  // An empty archive, which minizip does not open.
  archive_->file.source = bytes;
  zlib_filefunc64_def callbacks = archive_->file.callbacks();
  unzFile handle = archive_->handle = unzOpen2_64("", &callbacks);
  unz_global_info64 info{};
  expect_intact(handle != nullptr && unzGetGlobalInfo64(handle, &info) == UNZ_OK);
  limits::check_count(std::min<std::uint64_t>(info.number_entry, SIZE_MAX), limits::kArchiveEntries, "files");
  for (std::uint64_t index = 0; index < info.number_entry; ++index) {
    expect_intact((index == 0 ? unzGoToFirstFile(handle) : unzGoToNextFile(handle)) == UNZ_OK);
    ZipEntry entry = current_entry(handle);
    if (!entry.path.ends_with('/')) entries_.push_back(std::move(entry));
  }
}

ZipReader::~ZipReader() = default;

std::string ZipReader::unpack(const ZipEntry& entry) {
  if (entry.encrypted) throw InputError("Is protected by a password. Unpack the archive and drop its files.");
  UnzipBudget().spend(entry.bytes);
  unzFile handle = archive_->handle;
  if (unzSetOffset64(handle, entry.directory_offset) != UNZ_OK || unzOpenCurrentFile(handle) != UNZ_OK)
    throw InputError(
        "Is damaged, or packed by a method other than Deflate. Unpack the archive and drop its files.");
  std::string bytes(entry.bytes, '\0');
  const int count = unzReadCurrentFile(handle, bytes.data(), bytes.size());
  expect_intact(unzCloseCurrentFile(handle) == UNZ_OK && count == static_cast<int>(bytes.size()));
  return bytes;
}

void UnzipBudget::spend(std::uint64_t bytes) {
  if (bytes > limits::kUnzippedBytes - spent_)
    throw InputError("Unpacks to more than the limit of " +
                     std::to_string(limits::kUnzippedBytes / limits::kMebibyte) +
                     " MiB. Unpack it and drop the files that you need.");
  spent_ += bytes;
}

bool is_zip(std::string_view bytes) { return bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6"); }

std::vector<File> read_zip(std::string_view bytes) {
  ZipReader reader(bytes);
  UnzipBudget budget;
  for (const ZipEntry& entry : reader.entries()) budget.spend(entry.bytes);
  std::vector<File> files;
  for (const ZipEntry& entry : reader.entries()) files.push_back({entry.path, reader.unpack(entry)});
  return files;
}

std::string write_zip(const std::vector<File>& files) {
  constexpr uLong kNamesInUtf8 = 1 << 11;
  constexpr uLong kMadeOnUnix = 3 << 8;  // Info-ZIP takes names from other systems for a DOS code page.
  constexpr uLong kOrdinaryFile = 0100644UL << 16;
  const zip_fileinfo info{.tmz_date = {.tm_mday = 1, .tm_year = 1980}, .external_fa = kOrdinaryFile};
  MemoryFile memory;
  zlib_filefunc64_def callbacks = memory.callbacks();
  zipFile handle = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &callbacks);
  bool written = true;
  for (const File& file : files) {
    written = written &&
              zipOpenNewFileInZip4(handle, file.path.c_str(), &info, nullptr, 0, nullptr, 0, nullptr,
                                   Z_DEFLATED, Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, DEF_MEM_LEVEL,
                                   Z_DEFAULT_STRATEGY, nullptr, 0, kMadeOnUnix, kNamesInUtf8) == ZIP_OK &&
              zipWriteInFileInZip(handle, file.bytes.data(), file.bytes.size()) == ZIP_OK &&
              zipCloseFileInZip(handle) == ZIP_OK;
  }
  if (zipClose(handle, nullptr) != ZIP_OK || !written)
    throw InputError("The zip archive could not be written.");
  return std::move(memory.sink);
}

}  // namespace agogic
