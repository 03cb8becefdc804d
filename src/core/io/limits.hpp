// How much Agogic reads. Each limit is far above real use; docs/files.md sets the two side by side.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace agogic::limits {

inline constexpr std::uint64_t kMebibyte = std::uint64_t{1} << 20;

inline constexpr std::uint64_t kFileBytes = 32 * kMebibyte;       ///< Of any file but an archive.
inline constexpr std::uint64_t kArchiveBytes = 256 * kMebibyte;   ///< Of a zip or a project file.
inline constexpr std::uint64_t kUnzippedBytes = 512 * kMebibyte;  ///< Of all that one zip unpacks to.
inline constexpr std::size_t kArchiveEntries = 50'000;
inline constexpr std::size_t kArchiveNotes = 20'000'000;  ///< Notes and beats in all of one zip's files.
inline constexpr int kArchiveNesting = 3;                 ///< Zips within zips, counting the outermost.
inline constexpr int kJsonNesting = 64;

inline constexpr std::size_t kNotes = 2'000'000;  ///< In one file.
inline constexpr double kDurationSeconds = 24 * 3600;
inline constexpr std::size_t kBeats = 200'000;  ///< In one performance.
inline constexpr std::size_t kTableCells = 2'000'000;
inline constexpr std::size_t kPerformances = 10'000;  ///< In one table, and in one collection.

/// The most bytes that a file of this name may have. Ask before loading it.
std::uint64_t bytes_allowed(std::string_view path);

/// Throws InputError if `count` is over `limit`. `things` is a plural, such as "notes".
void check_count(std::size_t count, std::size_t limit, std::string_view things);

/// Throws InputError if a note or beat comes later than kDurationSeconds.
void check_duration(double seconds);

}  // namespace agogic::limits
