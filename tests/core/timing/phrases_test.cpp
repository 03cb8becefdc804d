#include "core/timing/phrases.hpp"

#include <climits>

#include <doctest/doctest.h>

#include "core/base/error.hpp"
#include "core/simulate/simulate.hpp"
#include "core/timing/groups.hpp"
#include "core/timing/shapes.hpp"
#include "core/timing/tempo.hpp"
#include "grids.hpp"

using namespace agogic;
using doctest::Approx;

TEST_CASE("tempo is unknown at the last beat, beside a gap and where time stands still") {
  const auto tempo = tempo_curve({0, 0.5, kMissing, 2, 2, 2.25});
  CHECK(known_values(tempo) == std::vector<double>{2, 4});
  CHECK(tempo[0] == 2);
  CHECK(tempo[4] == 4);
}

TEST_CASE("the median tempo is over the rows that play the beat") {
  BeatGrid grid = metronome(2, 3);
  grid.rows[1].seconds = {0, 1, 2};
  grid.rows[2].seconds = {0, 2, kMissing};
  const auto median = tempo_curves(grid).median_bpm;
  CHECK(median[0] == 60);
  CHECK(median[1] == 90);
  CHECK(is_missing(median[2]));
}

TEST_CASE("a moving average is centred") {
  CHECK(moving_average({3, 6, 0, 3}, 3) == std::vector<double>{4.5, 3, 3, 1.5});
  CHECK(moving_average({4, 8, 0}, 2)[1] == 5);
  CHECK(moving_average({4, 8, 0}, 1) == std::vector<double>{4, 8, 0});
}

TEST_CASE("stretching keeps the time that each part took") {
  // Beats of 1, 1/2 and 1/4 s: the halves take 1.25 and 0.5 s for 1.5 beats each.
  const auto halves = stretch_tempo({1, 2, 4}, 2);
  CHECK(halves[0] == Approx(1.2));
  CHECK(halves[1] == Approx(3));
  CHECK(stretch_tempo({1, 2}, 4) == std::vector<double>{1, 1, 2, 2});
}

TEST_CASE("each normalisation, and its inverse") {
  const std::vector<double> tempo{1, 2, kMissing, 4, 1};
  CHECK(normalise(tempo, Normalisation::mean)[3] == 2);
  CHECK(normalise(tempo, Normalisation::log)[3] == Approx(1.25 * std::log(2)));
  CHECK(normalise(tempo, Normalisation::z_score)[3] == Approx(std::sqrt(2)));
  CHECK(normalise(tempo, Normalisation::none)[3] == 4);
  for (const auto kind :
       {Normalisation::mean, Normalisation::log, Normalisation::z_score, Normalisation::none})
    CHECK(denormalise(normalise(tempo, kind), tempo, kind)[3] == Approx(4));
}

TEST_CASE("phrases are four bars from the first beat, upbeat included") {
  CHECK(cut_phrases(metronome(26, 1, 1), {}) == std::vector<Phrase>{{0, 12, 12}, {12, 24, 12}});
  CHECK(cut_phrases(metronome(26), {.beats = 8, .start = 3}) ==
        std::vector<Phrase>{{3, 11, 8}, {11, 19, 8}, {19, 26, 8}});
}

TEST_CASE("phrases follow the bars through a change of metre") {
  BeatGrid grid = metronome(10);
  grid.columns = {{1, 1}, {1, 2}, {1, 3}, {2, 1}, {2, 2}, {2, 3}, {3, 1}, {3, 2}, {4, 1}, {4, 2}, {5, 1}};
  CHECK(cut_phrases(grid, {.bars = 2}) == std::vector<Phrase>{{0, 6, 6}, {6, 10, 4}});
}

TEST_CASE("given boundaries are brought to the commonest length") {
  const Shapes shapes = phrase_shapes(metronome(40), {.phrases = {.boundaries = {2, 10, 22, 30}}});
  CHECK(shapes.phrases == std::vector<Phrase>{{2, 10, 8}, {10, 22, 12}, {22, 30, 8}});
  CHECK(shapes.points == Points(3, std::vector<double>(8, 1)));
}

TEST_CASE("impossible phrases are refused") {
  const std::vector<PhraseOptions> impossible{{.bars = 0},         {.bars = INT_MAX},     {.beats = 1},
                                              {.beats = INT_MAX},  {.start = -1},         {.start = INT_MAX},
                                              {.boundaries = {4}}, {.boundaries = {4, 4}}};
  for (const PhraseOptions& options : impossible)
    CHECK_THROWS_AS(cut_phrases(metronome(40), options), InputError);
  CHECK_THROWS_AS(cut_phrases({}, {}), InputError);
}

TEST_CASE("the suggestion finds where the performers slow down, and not a lilt in every bar") {
  std::vector<double> intervals(100, 0.5);
  for (int beat = 1; beat < 100; beat += 3) intervals[beat] = 0.7;
  CHECK_FALSE(suggest_phrases(grid_of(intervals)));
  for (int end = 12; end < 100; end += 9) intervals[end - 1] *= 1.4;
  const auto suggestion = suggest_phrases(grid_of(intervals));
  REQUIRE(suggestion);
  CHECK(suggestion->beats == 9);
  CHECK(suggestion->start == 3);
  CHECK_FALSE(suggest_phrases({}));
}

TEST_CASE("repeats come from labels, else from the notes, else are unknown") {
  const Simulation simulation = simulate({.performances = 2, .noise = 2});
  CHECK(phrase_groups(simulation.grid, {}, simulation.performances) == std::vector{0, 1, 0, 2, 3, 4, 0, 5});
  CHECK(phrase_groups(simulation.grid, {.groups = {"b", "", "", "b"}}, simulation.performances) ==
        std::vector{0, 1, 2, 0, 3, 4, 5, 6});
  CHECK(phrase_groups(simulation.grid, {}, {}).empty());
}
