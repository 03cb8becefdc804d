// The mixture's speed and likelihood, to set beside scikit-learn's from mixture_peer.py.
//   speed       the processor time of scoring 1 to 16 clusters on Op. 24/2, with 5 folds and 5 starts
//   held-out    the held-out log-likelihood of each of those counts
//   folds       each recording's fold there, for mixture_peer.py
//   likelihood  the median over seeds of the log-likelihood on ten mazurkas

#include <algorithm>
#include <cstdio>
#include <string>

#include "bench/timing_data.hpp"
#include "core/base/statistics.hpp"
#include "core/timing/shapes.hpp"
#include "core/timing/timing.hpp"

namespace {

using namespace agogic;

constexpr int kPhraseBeats = 12;

/// Cut to its whole phrases, since scikit-learn cannot marginalise a missing beat.
BeatGrid whole_phrases(const std::string& name) {
  BeatGrid grid = bench::mazurka(name);
  const std::size_t columns = (grid.columns.size() - 1) / kPhraseBeats * kPhraseBeats + 1;
  grid.columns.resize(columns);
  for (GridRow& row : grid.rows) row.seconds.resize(columns);
  return grid;
}

TimingOptions options() { return {.phrases = {.beats = kPhraseBeats}, .starts = 5}; }

void score_counts(bool print_scores) {
  const BeatGrid grid = whole_phrases("M24-2");
  const double start = corpus::cpu_seconds();
  for (int clusters = 1; clusters <= 16; ++clusters) {
    const CountScore score = score_count(grid, options(), clusters);
    if (print_scores) std::printf("%d\t%.3f\n", clusters, score.held_out);
  }
  std::printf("cluster count\t%.3f\n", corpus::cpu_seconds() - start);
}

/// A digit for each recording, in the order of their names.
void print_folds() {
  BeatGrid grid = whole_phrases("M24-2");
  std::ranges::sort(grid.rows, {}, &GridRow::id);
  const Shapes shapes = phrase_shapes(grid, options());
  const auto fold_of = performer_folds(shapes.performers, options().folds, options().seed);
  std::string by_row(shapes.performers, '?');
  for (const ShapeSource& source : shapes.sources)
    by_row[source.row] = static_cast<char>('0' + fold_of[source.performer]);
  std::puts(by_row.c_str());
}

void print_likelihoods() {
  const std::vector<std::pair<std::string, int>> fits{{"M06-1", 4}, {"M07-1", 6}, {"M17-2", 4}, {"M24-2", 8},
                                                      {"M30-2", 4}, {"M33-2", 8}, {"M41-2", 3}, {"M50-2", 6},
                                                      {"M63-2", 2}, {"M68-2", 5}};
  for (const auto& [name, clusters] : fits) {
    const BeatGrid grid = whole_phrases(name);
    TimingOptions fit = options();
    fit.clusters = clusters;
    std::vector<double> likelihoods;
    for (fit.seed = 1; fit.seed <= 5; ++fit.seed)
      likelihoods.push_back(analyse_timing(grid, fit).log_likelihood);
    std::printf("%s\t%d\t%.3f\n", name.c_str(), clusters, median(likelihoods));
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::string task = argc > 1 ? argv[1] : "";
  if (task == "speed" || task == "held-out")
    score_counts(task == "held-out");
  else if (task == "folds")
    print_folds();
  else if (task == "likelihood")
    print_likelihoods();
  else
    return std::fputs("Usage: bench_mixture speed|held-out|folds|likelihood\n", stderr), 2;
}
