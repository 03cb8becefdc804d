// A libFuzzer target for each reader, chosen by --reader=NAME. Beyond not crashing, whatever is read must
// keep the promises that the later stages rely on.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <set>

#include "core/io/collection.hpp"
#include "core/io/limits.hpp"
#include "core/io/midi_reader.hpp"
#include "core/io/midi_writer.hpp"
#include "core/io/text.hpp"
#include "core/io/zip.hpp"

namespace agogic {
namespace {

void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "Broken promise: %s\n", promise);
  std::abort();
}

void check_sequence(const Sequence& sequence) {
  require(std::ranges::is_sorted(sequence.notes, {}, &Note::onset_seconds), "notes are in order");
  for (const Note& note : sequence.notes) {
    require(note.onset_seconds >= 0 && note.onset_seconds <= limits::kDurationSeconds, "onsets are in range");
    require(note.length_seconds >= 0 && note.sounding_seconds >= note.length_seconds, "lengths are in range");
    require(note.pitch < 128 && note.velocity >= 1 && note.velocity < 128, "pitch and velocity are in range");
  }
  require(read_midi(write_midi(sequence)).notes.size() == sequence.notes.size(), "notes read back");
}

void check_annotation(const Performance& performance) {
  for (const Beat& beat : performance.annotated)
    require(std::abs(beat.seconds) <= limits::kDurationSeconds && beat.position >= 0, "beats are in range");
  const std::vector<int>& rows = performance.table_rows;
  require(rows.empty() || rows.size() == performance.annotated.size(), "each beat has a row");
  if (!performance.annotated.empty()) write_midi({}, performance.annotated);
}

Collection check_reading(const File& file, const std::optional<ColumnChoice>& choice = {}) {
  Collection collection = collect(read_documents(file, choice));
  std::set<std::string> names;
  for (const Performance& performance : collection.performances) {
    require(names.insert(performance.name).second, "names are unique");
    require(performance.sequence || !performance.annotated.empty(), "a performance has notes or beats");
    if (performance.sequence) check_sequence(*performance.sequence);
    check_annotation(performance);
  }
  for (const Problem& problem : collection.problems)
    require(decode_text(problem.message) == problem.message, "messages are UTF-8");
  for (const std::string& column : metadata_columns(collection)) metadata_values(collection, column);
  return collection;
}

/// The name decides between beats, phrases and names; a preview gets an answer in each unit in turn.
void fuzz_table(const std::string& bytes) {
  const File file{bytes.size() % 2 == 0 ? "a.csv" : "phrase_names.csv", bytes};
  for (const Problem& problem : check_reading(file).problems) {
    if (problem.kind != ProblemKind::kAmbiguous) continue;
    ColumnChoice choice = problem.preview.suggestion;
    choice.unit = static_cast<TimeUnit>(bytes.size() % 5);
    check_reading(file, choice);
  }
}

/// Checksums would turn away nearly every mutation of a whole workbook, so the input is its parts, with a
/// blank line between each two.
void fuzz_workbook(std::string_view bytes) {
  std::vector<File> parts;
  for (const char* path :
       {"xl/1.xml", "xl/2.xml", "xl/strings.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"}) {
    parts.push_back({path, std::string(bytes.substr(0, bytes.find("\n\n")))});
    bytes.remove_prefix(std::min(parts.back().bytes.size() + 2, bytes.size()));
  }
  check_reading({"a.xlsx", write_zip(parts)});
}

std::string reader;

}  // namespace
}  // namespace agogic

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  constexpr std::string_view kOption = "--reader=";
  for (int i = 1; i < *count; ++i)
    if (const std::string_view argument = (*arguments)[i]; argument.starts_with(kOption))
      agogic::reader = argument.substr(kOption.size());
  agogic::require(agogic::is_among(agogic::reader, "mid table match jams svl workbook zip"),
                  "--reader names a reader");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  if (agogic::reader == "table")
    agogic::fuzz_table(bytes);
  else if (agogic::reader == "workbook")
    agogic::fuzz_workbook(bytes);
  else
    agogic::check_reading({"a." + agogic::reader, bytes});
  return 0;
}
