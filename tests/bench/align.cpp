// Times alignment: bench_align [speed]
// With `speed`, only the first two files by name of Chopin's Op. 10/4, which a peer can be given too.
#include <cstdio>
#include <string_view>

#include <sys/resource.h>

#include "core/align/alignment.hpp"
#include "core/grid/building.hpp"
#include "core/grid/pieces.hpp"
#include "support/corpus.hpp"

using namespace agogic;

namespace {

template <typename Work>
void time(const std::string& name, int repeats, Work work) {
  const double start = corpus::cpu_seconds();
  for (int repeat = 0; repeat < repeats; ++repeat) work();
  std::printf("%s\t%.6f\n", name.c_str(), (corpus::cpu_seconds() - start) / repeats);
}

/// Of the whole program so far, its input included. Emscripten does not report it.
void print_peak_memory() {
#ifdef __linux__
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::printf("  peak MB\t%ld\n", usage.ru_maxrss / 1024);
#endif
}

/// The performances from `first` on, one after another, up to a number of notes.
Sequence chain(const std::vector<Performance>& performances, std::size_t first, std::size_t notes) {
  Sequence chained;
  for (std::size_t index = first; chained.notes.size() < notes; ++index) {
    const double start = chained.notes.empty() ? 0 : chained.notes.back().onset_seconds + 1;
    for (Note note : performances[index % performances.size()].sequence->notes) {
      note.onset_seconds += start;
      chained.notes.push_back(note);
    }
  }
  chained.notes.resize(notes);
  return chained;
}

}  // namespace

int main(int argc, char** argv) {
  // Two minutes each: a full DTW of Islamey's eight at 50 Hz would need some 12 GB.
  const std::vector<Performance> study = corpus::load("asap/dev/Chopin/Etudes_op_10/4");
  time("align", 100, [&] { align(*study[0].sequence, *study[1].sequence); });
  if (argc > 1 && std::string_view(argv[1]) == "speed") return 0;

  std::vector<Performance> islamey = corpus::load("asap/dev/Balakirev/Islamey");
  std::erase_if(islamey, corpus::is_score);
  for (std::size_t index = 1; index < islamey.size(); ++index) islamey[index].annotated.clear();
  time("grid of the ten Islamey files", 3, [&] { build_grid(islamey, {}, {}); });
  time("fingerprints of those", 3, [&] {
    for (const Performance& performance : islamey) fingerprint(*performance.sequence);
  });
  for (const std::size_t notes : {2'000, 20'000, 200'000}) {
    const Sequence reference = chain(islamey, 0, notes);
    const Sequence performance = chain(islamey, 1, notes);
    double quality = 0;
    time("align " + std::to_string(notes) + " notes", 1,
         [&] { quality = align(reference, performance).quality; });
    std::printf("  share linked\t%.3f\n", quality);
    print_peak_memory();
  }
}
