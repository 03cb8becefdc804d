// From the bytes of a dropped file to what it holds. docs/files.md lists the formats.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/file.hpp"
#include "core/base/music.hpp"

namespace agogic {

enum class TimeUnit {
  kSeconds,
  kMilliseconds,
  kFrames,     ///< At ColumnChoice::sample_rate.
  kBpm,        ///< The tempo from each beat to the next; the first beat is put at 0.
  kIntervals,  ///< The seconds from each beat to the next; the first beat is put at 0.
};

/// The user's answer to a Preview. Times that restart are then read as one performance after another.
struct ColumnChoice {
  static constexpr int kEveryColumn = -1;  ///< Each column of values is a performance.

  int column = 0;  ///< An index into Preview::header, or kEveryColumn.
  TimeUnit unit = TimeUnit::kSeconds;
  double sample_rate = 44'100;  ///< Frames a second.
  std::string path;             ///< The Problem::path that it answers. Empty: every table in the file.

  bool operator==(const ColumnChoice&) const = default;
};

/// The top left corner of an ambiguous table.
struct Preview {
  std::vector<std::string> header;             ///< "Column 1" and so on, where the file has none.
  std::vector<std::vector<std::string>> rows;  ///< Each as long as the header.
  ColumnChoice suggestion;                     ///< The likeliest answer, with its `path` set.
};

enum class ProblemKind {
  kRefused,    ///< Meant for Agogic, but damaged or past a limit.
  kAmbiguous,  ///< Readable once the user has answered the preview.
  kForeign,    ///< Not for Agogic: audio, a score, a README. Many of these can be folded into one line.
  kWarning,    ///< Read, but with something that the user should know.
};

struct Problem {
  std::string path;
  std::string message;  ///< Whole sentences, to follow "path: ".
  ProblemKind kind = ProblemKind::kRefused;
  Preview preview;  ///< Empty unless kAmbiguous.
};

/// The beats of one performance. They keep the file's order, so a rare beat that is doubled or slightly
/// misplaced is there for the data-set check to find; a warning names it.
struct Annotation {
  std::string column;  ///< Unique in its file; empty where the file holds only this one.
  Beats beats;
  std::vector<int> table_rows;  ///< See Performance::table_rows.
};

struct PerformerName {
  std::string id;  ///< A column's header, or a file's stem.
  std::string name;
};

/// A table with a row for each file of a data set.
struct MetadataTable {
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;  ///< Each as long as the header.
  std::vector<int> file_columns;               ///< Those that hold the names of files.
};

/// In the numbering of GridColumn.
struct PhraseStart {
  int bar = 1;
  int beat = 1;
  std::string group;  ///< Phrases with the same label, unless it is empty, are the same music.

  bool operator==(const PhraseStart&) const = default;
};

/// What one file holds. The members that do not apply are empty.
struct Document {
  std::string path;                          ///< "archive.zip/inner.mid" for a file in a zip.
  std::shared_ptr<const Sequence> sequence;  ///< From a MIDI or a .match file.
  std::vector<Annotation> annotations;
  std::vector<PerformerName> performer_names;
  std::optional<MetadataTable> metadata;
  std::vector<PhraseStart> phrase_starts;  ///< In order.
  std::vector<Problem> problems;           ///< Why it is unread, or warnings beside what was read.
};

/// Never throws for bad input: the document then holds only a problem. A zip gives a document for each
/// file in it, a workbook one for each sheet of beats, and operating-system litter none.
std::vector<Document> read_documents(const File& file, const std::optional<ColumnChoice>& choice = {});

/// The same with several answers, for the ambiguous files of one zip.
std::vector<Document> read_documents_with(const File& file, const std::vector<ColumnChoice>& choices);

/// Whether this is what an operating system or an editor leaves in folders, such as ".DS_Store".
bool is_litter(std::string_view path);

/// Why a file need not be loaded at all: its name shows that it is not for Agogic, or it is too large.
std::optional<Problem> refusal_unread(const std::string& path, std::uint64_t bytes);

}  // namespace agogic
