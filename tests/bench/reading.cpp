// How quickly files are read, and how time and memory grow with them.
//   bench_reading speed     the MIDI files of asap/dev, from memory
//   bench_reading data      every data set, with its problems
//   bench_reading growth    each format at 1, 10 and 100 times its usual size, and degenerate MIDI
//   bench_reading refusals  files past each limit; natively under a cap of 1 GiB and 30 s
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <new>

#include <malloc.h>
#include <sys/resource.h>

#include "cli/disk.hpp"
#include "core/io/beat_writer.hpp"
#include "core/io/collection.hpp"
#include "core/io/limits.hpp"
#include "core/io/midi_reader.hpp"
#include "core/io/midi_writer.hpp"
#include "core/io/zip.hpp"
#include "support/corpus.hpp"

namespace {

std::size_t heap_bytes = 0;
std::size_t peak_bytes = 0;

}  // namespace

void* operator new(std::size_t size) {
  void* block = std::malloc(size);
  if (block == nullptr) throw std::bad_alloc();
  peak_bytes = std::max(peak_bytes, heap_bytes += malloc_usable_size(block));
  return block;
}

void operator delete(void* block) noexcept {
  heap_bytes -= malloc_usable_size(block);
  std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }

namespace agogic {
namespace {

/// Prints the time and the most heap that the work took beyond its input.
void measure(const std::string& name, auto work) {
  const std::size_t before = peak_bytes = heap_bytes;
  const double start = corpus::cpu_seconds();
  const std::string outcome = work();
  std::printf("%-34s %8.1f ms %7.1f MiB  %s\n", name.c_str(), 1000 * (corpus::cpu_seconds() - start),
              static_cast<double>(peak_bytes - before) / limits::kMebibyte, outcome.c_str());
}

/// Returns the message of its first problem, if any.
std::string measure_reading(const std::string& name, const File& file) {
  std::string message;
  measure(name, [&] {
    const std::vector<Problem> problems = read_documents(file).at(0).problems;
    return message = problems.empty() ? "" : problems[0].message;
  });
  return message;
}

std::string midi_of(std::size_t notes, double interval_seconds) {
  Sequence sequence;
  for (std::size_t i = 0; i < notes; ++i)
    sequence.notes.push_back(
        {interval_seconds * static_cast<double>(i), 0.2, 0.2, static_cast<std::uint8_t>(21 + i * 7 % 88)});
  return write_midi(sequence);
}

std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

std::string wide_table(std::size_t performers) {
  std::string text;
  for (std::size_t i = 0; i < performers; ++i) text += ",pianist " + std::to_string(i);
  for (int row = 0; row < 360; ++row)
    text += '\n' + std::to_string(row) + repeated(',' + std::to_string(0.43 * row), performers);
  return text;
}

void speed() {
  std::vector<File> files;
  for (const auto& path : files_below(corpus::path("asap/dev")))
    if (path.extension() == ".mid" && path.filename() != "midi_score.mid") files.push_back(load_file(path));
  // One pass over a few files is over before a WASM engine has optimised the code.
  constexpr int kRepeats = 20;
  const double start = corpus::cpu_seconds();
  std::size_t notes = 0;
  for (int repeat = 0; repeat < kRepeats; ++repeat)
    for (const File& file : files) notes += read_midi(file.bytes).notes.size();
  std::printf("reading\t%.4f\n", (corpus::cpu_seconds() - start) / kRepeats);
  std::fprintf(stderr, "%zu files, %zu notes\n", files.size(), notes / kRepeats);
}

void data() {
  for (const std::string folder : {"asap", "mazurkabl", "pop909", "vienna4x22"}) {
    std::vector<Document> documents;
    measure(folder + ", read", [&] {
      for (const auto& path : files_below(corpus::path(folder)))
        documents.push_back(read_documents(load_file(path)).at(0));
      return std::to_string(documents.size()) + " files";
    });
    measure(folder + ", collect", [&] {
      const Collection collection = collect(documents);
      const auto faults = std::ranges::count_if(
          collection.problems, [](const Problem& problem) { return problem.kind != ProblemKind::kForeign; });
      return std::to_string(collection.performances.size()) + " performances, " + std::to_string(faults) +
             " problems";
    });
  }
}

void growth() {
  for (const std::size_t times : {1, 10, 100}) {
    measure_reading("MIDI, " + std::to_string(5000 * times) + " notes",
                    {"a.mid", midi_of(5000 * times, 0.1)});
    Beats beats;
    for (std::size_t i = 0; i < 700 * times; ++i)
      beats.push_back({0.437 * static_cast<double>(i), static_cast<int>(i % 3) + 1});
    for (const BeatFormatInfo& info : kBeatFormats)
      measure_reading(std::string(info.ending) + ", " + std::to_string(beats.size()) + " beats",
                      {"a" + std::string(info.ending), write_beats(beats, info.format)});
    measure_reading("table, 360 by " + std::to_string(50 * times), {"a.csv", wide_table(50 * times)});
  }
  measure_reading("10 notes over 10 hours", {"a.mid", midi_of(10, 4000)});
  measure_reading("100000 notes at one instant", {"a.mid", midi_of(100'000, 0)});
  measure_reading("1000000 notes", {"a.mid", midi_of(1'000'000, 0.05)});
}

bool refusals() {
#ifndef __EMSCRIPTEN__
  const rlimit memory{rlim_t{1} << 30, rlim_t{1} << 30};
  const rlimit seconds{30, 30};
  if (setrlimit(RLIMIT_AS, &memory) != 0 || setrlimit(RLIMIT_CPU, &seconds) != 0) return false;
#endif
  bool all = true;
  const auto expect = [&](const std::string& name, const File& file) {
    all &= measure_reading(name, file).contains("limit");
  };
  const std::size_t full = limits::kFileBytes - 100;
  expect("file size", {"a.mid", std::string(limits::kFileBytes + 1, 'x')});
  expect("notes", {"a.mid", midi_of(limits::kNotes + 1, 0.01)});
  expect("duration", {"a.mid", midi_of(2, 90'000)});
  expect("rows", {"a.txt", repeated("1\n", full / 2)});
  expect("cells", {"a.csv", '1' + std::string(full, ',')});
  expect("JSON nesting", {"a.jams", std::string(full, '[')});
  expect("JSON values", {"a.jams", '[' + repeated("0,", full / 2)});
  expect("XML tags", {"a.svl", repeated("<a>", full / 3)});
  expect("unzipped size", {"a.zip", write_zip(std::vector<File>(17, {"a.txt", std::string(full, ' ')}))});
  return all;
}

}  // namespace
}  // namespace agogic

int main(int count, char** arguments) {
  const std::string mode = count > 1 ? arguments[1] : "";
  if (mode == "speed")
    agogic::speed();
  else if (mode == "data")
    agogic::data();
  else if (mode == "growth")
    agogic::growth();
  else if (mode == "refusals")
    return agogic::refusals() ? 0 : 1;
  else
    return std::fputs("Usage: bench_reading speed|data|growth|refusals\n", stderr), 2;
}
