// The figures of docs/timing-clusters.md and docs/models.md.
//   speed      the processor time of the default analysis of each Vienna piece, Islamey and Op. 24/2
//   paper      Tables 1 to 3 and Figure 4 for the paper's three pieces
//   mazurkas   the default analysis of every MazurkaBL piece; with names such as M24-2, of those
//   simulated  how often the planted clusters and the generating model are found
// Apart from the times, the native and the WebAssembly build print the same.

#include "core/timing/timing.hpp"

#include <algorithm>
#include <cstdio>
#include <map>
#include <string>

#include "bench/timing_data.hpp"
#include "core/models/learning_curves.hpp"
#include "core/simulate/simulate.hpp"
#include "core/timing/agreement.hpp"
#include "core/timing/groups.hpp"

namespace {

using namespace agogic;

constexpr const char* kIslamey = "asap/dev/Balakirev/Islamey";

ClusterChoices choices_of(const Timing& timing) { return {timing.labels, timing.used.clusters}; }

std::string selected_name(const Comparison& comparison) {
  return comparison.selected ? model_names()[static_cast<int>(*comparison.selected)].short_name
                             : "cannot tell";
}

void print_tally(const char* title, const std::map<std::string, int>& tally) {
  std::printf("%s:", title);
  for (const auto& [name, count] : tally) std::printf("  %s %d", name.c_str(), count);
  std::puts("");
}

void time_default(const std::string& name, const BeatGrid& grid) {
  const double start = corpus::cpu_seconds();
  const Timing timing = analyse_timing(grid);
  const Comparison comparison = compare_models(choices_of(timing));
  std::printf("timing and models, %s\t%.3f\n", name.c_str(), corpus::cpu_seconds() - start);
  std::fprintf(stderr, "  %zu x %zu phrases of %d beats, %d clusters (best %d of %zu tried). %s\n",
               grid.rows.size(), timing.phrases.size(), timing.phrase_beats, timing.used.clusters,
               timing.selection.best, timing.selection.curve.size(), comparison.verdict.c_str());
}

void speed() {
  for (const std::string name :
       {"Chopin_op10_no3", "Chopin_op38", "Mozart_K331_1st-mov", "Schubert_D783_no15"})
    time_default(name, bench::annotated_grid(corpus::load("vienna4x22/" + name)));
  time_default("Islamey", bench::annotated_grid(corpus::load(kIslamey)));
  time_default("Op. 24/2", bench::mazurka("M24-2"));
}

void print_figure_4(const ClusterChoices& choices) {
  const LearningCurves figure = learning_curves(choices);
  std::printf("%s p = %.2g\nBM less the best of the four, by training size:", figure.smoothness.c_str(),
              figure.p_value);
  for (std::size_t size = 0; size < figure.training_share.size(); ++size) {
    double best = HUGE_VAL;
    for (int model = 0; model < kPaperModels; ++model)
      best = std::min(best, figure.curves[model].cross_entropy[size]);
    std::printf(" %.2f", figure.curves[static_cast<int>(Model::backed_off)].cross_entropy[size] - best);
  }
  std::puts("");
}

void print_other_seeds(const BeatGrid& grid, TimingOptions options) {
  for (options.seed = 2; options.seed <= 6; ++options.seed) {
    const Timing timing = analyse_timing(grid, options);
    std::printf("Seed %d: log-likelihood %.3f, cross entropy", static_cast<int>(options.seed),
                timing.log_likelihood);
    for (const ModelScore& score : compare_models(choices_of(timing)).scores)
      std::printf(" %.2f", score.cross_entropy.value);
    std::puts("");
  }
  std::puts("");
}

void print_tables(const char* name, const BeatGrid& grid, const TimingOptions& options,
                  const std::vector<Performance>& performances = {}) {
  const Timing timing = analyse_timing(grid, options);
  const ClusterChoices choices{timing.labels, timing.used.clusters,
                               phrase_groups(grid, options.phrases, performances)};
  const Comparison comparison = compare_models(choices);
  const Comparison as_printed = compare_models(choices, {.smoothing = Smoothing::paper});
  std::printf("%s: %zu x %zu phrases of %d beats, %d clusters, log-likelihood %.3f\n", name, grid.rows.size(),
              timing.phrases.size(), timing.phrase_beats, timing.used.clusters, timing.log_likelihood);
  std::puts("model\tCE\t+-\tKL\tCE one\tKL one\tparams\tAIC\tBIC\teq. 3: CE\tKL one\ttotal");
  for (std::size_t i = 0; i < comparison.scores.size(); ++i) {
    const ModelScore& score = comparison.scores[i];
    const ModelScore& printed = as_printed.scores[i];
    std::printf("%s\t%.2f\t%.2f\t%.2f\t%.2f\t%.2f\t%d\t%.0f\t%.0f\t%.2f\t%.2f\t%.3f\n",
                score.name.short_name.c_str(), score.cross_entropy.value,
                score.cross_entropy.high - score.cross_entropy.value, score.kl.value,
                score.cross_entropy_from_one, score.kl_from_one, score.parameters, score.aic, score.bic,
                printed.cross_entropy.value, printed.kl_from_one, printed.total_probability);
  }
  std::printf("%s\nBits saved: position %.2f, previous %.2f\n", comparison.verdict.c_str(),
              comparison.position.bits_saved.value, comparison.previous.bits_saved.value);
  print_figure_4(choices);
  print_other_seeds(grid, options);
}

void paper() {
  print_tables("Op. 24/2", bench::mazurka("M24-2"), {.phrases = {.beats = 12}, .clusters = 8});
  print_tables("Op. 30/2", bench::mazurka("M30-2"), {.phrases = {.beats = 24}, .clusters = 4});
  const auto islamey = corpus::load(kIslamey);
  print_tables("Islamey", bench::annotated_grid(islamey), {.clusters = 2}, islamey);
}

void mazurkas(const std::vector<std::string>& names) {
  std::map<std::string, int> best, best_of_paper, selected, positional_beats_sequential, suggested;
  for (const std::string& name : names) {
    const BeatGrid grid = bench::mazurka(name);
    const Timing timing = analyse_timing(grid);
    const Comparison comparison = compare_models(choices_of(timing));
    const auto& scores = comparison.scores;
    std::printf("%s\t%zu x %zu\t%d clusters\t%.9f", name.c_str(), grid.rows.size(), timing.phrases.size(),
                timing.used.clusters, timing.log_likelihood);
    for (const ModelScore& score : scores) std::printf("\t%.6f", score.cross_entropy.value);
    std::printf("\t%s\t%zu near-identical\n", selected_name(comparison).c_str(),
                timing.similarity.near_identical.size());
    ++best[scores[comparison.best].name.short_name];
    ++best_of_paper[scores[comparison.best_of_paper].name.short_name];
    ++selected[selected_name(comparison)];
    ++positional_beats_sequential[scores[1].cross_entropy.value < scores[2].cross_entropy.value ? "yes"
                                                                                                : "no"];
    const auto suggestion = suggest_phrases(grid);
    ++suggested[suggestion ? std::to_string(suggestion->beats) + " beats:" : "none:"];
  }
  print_tally("Best of all", best);
  print_tally("Best of the paper's four", best_of_paper);
  print_tally("Selected", selected);
  print_tally("PM beats SM", positional_beats_sequential);
  print_tally("Suggested phrases", suggested);
}

void simulated() {
  constexpr int kSeeds = 20;
  for (const int performances : {24, 60})
    for (const Dependence dependence :
         {Dependence::independent, Dependence::positional, Dependence::sequential, Dependence::joint}) {
      std::map<std::string, int> selected, best;
      int right_count = 0;
      double agreement = 0;
      for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
        const Simulation simulation =
            simulate({.performances = performances, .seed = seed, .dependence = dependence});
        const Timing timing = analyse_timing(simulation.grid);
        const Comparison comparison = compare_models(choices_of(timing));
        right_count += timing.used.clusters == kSimulatedClusters;
        agreement += label_agreement(timing.labels, simulation.clusters) / kSeeds;
        ++selected[selected_name(comparison)];
        ++best[comparison.scores[comparison.best_of_paper].name.short_name];
      }
      std::printf("%d performances from %s: 4 clusters for %d of %d seeds, %.1f %% of labels right\n",
                  performances, model_names()[static_cast<int>(dependence)].short_name.c_str(), right_count,
                  kSeeds, 100 * agreement);
      print_tally("  Selected", selected);
      print_tally("  Lowest cross entropy of the four", best);
    }
}

}  // namespace

int main(int argc, char** argv) {
  const std::string task = argc > 1 ? argv[1] : "";
  if (task == "speed")
    speed();
  else if (task == "paper")
    paper();
  else if (task == "mazurkas")
    mazurkas(argc > 2 ? std::vector<std::string>(argv + 2, argv + argc) : bench::mazurka_names());
  else if (task == "simulated")
    simulated();
  else
    return std::fputs("Usage: bench_timing speed|paper|mazurkas [NAME...]|simulated\n", stderr), 2;
}
