#include "core/simulate/simulate.hpp"

#include <algorithm>

#include <doctest/doctest.h>

#include "core/base/statistics.hpp"

using namespace agogic;

namespace {

int beats_with_an_onset(const Performance& performance, double within_seconds) {
  return static_cast<int>(std::ranges::count_if(performance.annotated, [&](const Beat& beat) {
    return std::ranges::any_of(performance.sequence->notes, [&](const Note& note) {
      return std::abs(note.onset_seconds - beat.seconds) <= within_seconds;
    });
  }));
}

}  // namespace

TEST_CASE("a simulated performance is 32 bars and a chord, with a note on every beat") {
  const Simulation simulation = simulate({.performances = 3});
  REQUIRE(simulation.performances.size() == 3);
  const Performance& first = simulation.performances.front();
  CHECK(first.name == "Simulated 01");
  CHECK(first.annotated.size() == 97);
  CHECK(first.annotated.back().position == 1);
  CHECK(beats_with_an_onset(first, 0.03) == 97);
  CHECK(simulation.clusters.front().size() == 8);
  CHECK(simulation.grid.rows.front().seconds == times_of(first.annotated));
  CHECK(std::ranges::is_sorted(first.sequence->notes, {}, &Note::onset_seconds));
  CHECK(std::ranges::any_of(first.sequence->notes,
                            [](const Note& note) { return note.sounding_seconds > note.length_seconds; }));
  CHECK(simulated_score().notes.size() == first.sequence->notes.size());
}

TEST_CASE("a performance depends on the seed and not on how many are simulated") {
  const auto beats = [](const SimulationOptions& options) {
    return simulate(options).performances[1].annotated;
  };
  CHECK(beats({.performances = 2}) == beats({.performances = 5}));
  CHECK(beats({.performances = 2}) != beats({.performances = 2, .seed = 2}));
}

TEST_CASE("without rubato and noise the simulator is a metronome") {
  const Performance performance = simulate({.performances = 1, .rubato = 0, .noise = 0}).performances.front();
  CHECK(standard_deviation(differences(times_of(performance.annotated))) < 1e-12);
  CHECK(beats_with_an_onset(performance, 0) == 97);
}

TEST_CASE("syncopation empties beats and moves none") {
  const Performance plain = simulate({.performances = 1}).performances.front();
  const Performance syncopated = simulate({.performances = 1, .syncopation = 0.5}).performances.front();
  CHECK(syncopated.annotated == plain.annotated);
  CHECK(beats_with_an_onset(syncopated, 0.03) > 35);
  CHECK(beats_with_an_onset(syncopated, 0.03) < 70);
}
