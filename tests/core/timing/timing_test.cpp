#include "core/timing/timing.hpp"

#include <algorithm>
#include <numeric>

#include <doctest/doctest.h>

#include "agreement.hpp"
#include "core/base/error.hpp"
#include "core/base/statistics.hpp"
#include "core/simulate/simulate.hpp"
#include "core/timing/ordering.hpp"
#include "core/timing/shapes.hpp"
#include "core/timing/tempo.hpp"
#include "grids.hpp"

using namespace agogic;
using doctest::Approx;

namespace {

const Simulation& example() {
  static const Simulation simulation = simulate();
  return simulation;
}

const Timing& example_timing() {
  static const Timing timing = analyse_timing(example().grid);
  return timing;
}

bool has_note(const Timing& timing, const std::string& words) {
  return std::ranges::any_of(timing.notes, [&](const std::string& note) { return note.contains(words); });
}

}  // namespace

TEST_CASE("the planted clusters and their number are recovered") {
  const Timing& timing = example_timing();
  CHECK(timing.used.clusters == kSimulatedClusters);
  CHECK(label_agreement(timing.labels, example().clusters) == 1);
  CHECK(timing.notes.empty());
  CHECK(timing.similarity.near_identical.empty());
}

TEST_CASE("they are recovered with every normalisation that removes the tempo, and every covariance") {
  std::vector<TimingOptions> settings{{.normalisation = Normalisation::log},
                                      {.normalisation = Normalisation::z_score},
                                      {.smoothing_beats = 3},
                                      {.covariance = Covariance::diagonal},
                                      {.covariance = Covariance::shared}};
  for (TimingOptions& options : settings) {
    options.clusters = kSimulatedClusters;
    CHECK(label_agreement(analyse_timing(example().grid, options).labels, example().clusters) > 0.98);
  }
}

TEST_CASE("the figures' counts and colours") {
  const Timing& timing = example_timing();
  for (const auto& counts : timing.by_position) CHECK(std::accumulate(counts.begin(), counts.end(), 0) == 24);
  int transitions = 0;
  for (const auto& counts : timing.transitions)
    transitions += std::accumulate(counts.begin(), counts.end(), 0);
  CHECK(transitions == 24 * 7);
  CHECK(timing.clusters.front().colour == 0);
  CHECK(timing.clusters.back().colour == 1);
  for (std::size_t k = 1; k < timing.clusters.size(); ++k)
    CHECK(timing.clusters[k].colour - timing.clusters[k - 1].colour > 1.0 / 6);
  CHECK(timing.aic == Approx(2 * (3 + 4 * 90) - 2 * 192 * timing.log_likelihood));
}

TEST_CASE("neither the order of the files nor that of the work changes the result") {
  BeatGrid reversed = example().grid;
  std::ranges::reverse(reversed.rows);
  std::vector<CountScore> scores;
  for (const int clusters : candidate_counts(reversed, {}))
    scores.insert(scores.begin(), score_count(reversed, {}, clusters));
  Timing timing = timing_from_scores(reversed, {}, scores);
  std::ranges::reverse(timing.labels);
  CHECK(timing.mixture == example_timing().mixture);
  CHECK(timing.labels == example_timing().labels);
  CHECK(timing.similarity.order.front() == 23 - example_timing().similarity.order.front());
}

TEST_CASE("the smallest count within a standard error of the best is chosen") {
  const auto score = [](int clusters, const std::vector<double>& values) {
    return CountScore{.clusters = clusters, .held_out = mean(values), .by_performance = values};
  };
  std::vector scores{score(1, {0, 10}), score(2, {2.5, 10.5}), score(3, {2, 12}), score(4, {1, 11}),
                     score(5, {1, 11})};
  CHECK_FALSE(past_peak(scores));
  const Selection selection = select_count(scores);
  CHECK(selection.best == 3);
  CHECK(selection.chosen == 2);
  CHECK(selection.curve[1].difference_error == Approx(1));
  scores.push_back({.clusters = 6});
  CHECK(past_peak(scores));
  scores.push_back(score(7, {9, 19}));
  CHECK(select_count(scores).chosen == 2);
}

TEST_CASE("an unplayed phrase has no label, and one that lacks a beat has the right one") {
  BeatGrid grid = example().grid;
  std::fill_n(grid.rows[0].seconds.begin() + 14, 6, kMissing);
  for (GridRow& row : grid.rows) row.seconds.back() = kMissing;
  std::fill_n(grid.rows[1].confidence.begin() + 26, 5, 0.2F);
  Labels expected = example_timing().labels;
  expected[0][1] = kNoCluster;
  CHECK(classify_phrases(example_timing(), grid) == expected);

  const Timing timing = analyse_timing(grid, {.clusters = 4});
  CHECK(timing.labels == expected);
  CHECK(timing.cells[0][1].tempo.empty());
  CHECK(is_missing(timing.cells[0][7].tempo.back()));
  CHECK(timing.cells[1][2].doubtful);
  CHECK_FALSE(timing.cells[1][1].doubtful);
}

TEST_CASE("with too little data the model is simpler, and says so") {
  const Timing few = analyse_timing(example().grid, {.phrases = {.boundaries = {0, 12, 24, 36, 48}}});
  CHECK(few.used.covariance == Covariance::shared);
  CHECK(has_note(few, "share one covariance"));

  const BeatGrid one = simulate({.performances = 1}).grid;
  CHECK(has_note(analyse_timing(one), "at least two performances"));
  const Timing greedy = analyse_timing(one, {.clusters = 8});
  CHECK(greedy.used.covariance == Covariance::diagonal);
  CHECK(greedy.used.clusters <= 2);
  CHECK(has_note(greedy, "8 clusters cannot be filled"));
  CHECK(analyse_timing(metronome(12)).labels == Labels{{0}});
}

TEST_CASE("metronomes are one cluster") {
  for (const auto normalisation : {Normalisation::mean, Normalisation::z_score})
    for (const int clusters : {0, 3}) {
      const Timing timing =
          analyse_timing(metronome(47, 6), {.normalisation = normalisation, .clusters = clusters});
      CHECK(timing.used.clusters == 1);
      CHECK(std::isfinite(timing.log_likelihood));
    }
}

TEST_CASE("a beat that no phrase has, and a very long phrase, give finite results") {
  CHECK(std::isfinite(analyse_timing(metronome(11, 3)).log_likelihood));
  const Timing timing = analyse_timing(metronome(20'000), {.phrases = {.beats = 10'000}});
  CHECK(timing.phrase_beats == kLongestShape);
  CHECK(std::isfinite(timing.log_likelihood));
}

TEST_CASE("unusable options and grids are refused") {
  const std::vector<TimingOptions> unusable{{.smoothing_beats = 0}, {.floor = 0},       {.floor = kMissing},
                                            {.clusters = -1},       {.clusters = 1000}, {.folds = 1},
                                            {.starts = 0}};
  for (const TimingOptions& options : unusable)
    CHECK_THROWS_AS(analyse_timing(example().grid, options), InputError);
  CHECK_THROWS_AS(analyse_timing(metronome(40, 0)), InputError);
  CHECK_THROWS_AS(analyse_timing(metronome(3)), InputError);
}

TEST_CASE("a re-timed phrase has the centroid's shape and its own length") {
  const Timing& timing = example_timing();
  const GridRow& row = example().grid.rows[0];
  const auto seconds = retime_phrase(timing, row, 2, 3);
  REQUIRE(seconds.size() == 13);
  CHECK(seconds.front() == row.seconds[24]);
  CHECK(seconds.back() == Approx(row.seconds[36]));
  CHECK(squared_distance(timing.clusters[3].centroid,
                         normalise(known_values(tempo_curve(seconds)), Normalisation::mean)) < 1e-10);
}

TEST_CASE("a copy at another speed is near-identical, and is sorted beside its original") {
  BeatGrid grid = example().grid;
  grid.rows.push_back(grid.rows[5]);
  for (double& seconds : grid.rows.back().seconds) seconds = 3 + 1.1 * seconds;
  const Similarity similarity = performer_similarity(grid);
  REQUIRE(similarity.near_identical.size() == 1);
  CHECK(similarity.near_identical[0].first == 5);
  CHECK(similarity.correlation[24][5] == Approx(1));
  CHECK(std::abs(std::ranges::find(similarity.order, 5) - std::ranges::find(similarity.order, 24)) == 1);
  CHECK(is_missing(performer_similarity(metronome(40, 2)).correlation[0][1]));
}

TEST_CASE("seriation puts points on a line in order") {
  const std::vector<double> places{4, 9, 0, 5, 2, 7};
  auto path = seriate(6, [&](int i, int j) { return std::abs(places[i] - places[j]); });
  if (path.front() != 2) std::ranges::reverse(path);
  CHECK(path == std::vector{2, 4, 0, 3, 5, 1});
}
