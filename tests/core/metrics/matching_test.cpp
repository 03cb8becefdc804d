#include "core/metrics/matching.hpp"

#include <doctest/doctest.h>

#include "support/pulse.hpp"

using namespace agogic;

namespace {

Beats off_beat_between(int first, int last) {
  Beats beats = pulse(0, 1, 40);
  for (int i = first; i <= last; ++i) beats[i].seconds += 0.5;
  return beats;
}

}  // namespace

TEST_CASE("each beat is a hit, a miss or an extra") {
  const BeatMatching matching = match_beats(std::vector{1.0, 2.0, 3.0}, std::vector{0.95, 1.01, 2.5, 3.06});
  CHECK(matching.of_reference == std::vector{0, -1, 3});
  CHECK(matching.of_estimate == std::vector{0, -1, -1, 2});
  CHECK(matching.hits == 2);
}

TEST_CASE("the pairing is the largest, not the nearest") {
  CHECK(match_beats(std::vector{1.0, 1.07}, std::vector{1.06, 1.13}).hits == 2);
}

TEST_CASE("a run of errors is a failing stretch, and one slip is not") {
  Beats estimate = off_beat_between(10, 14);
  estimate[30].seconds += 0.2;
  const std::vector<Stretch> stretches = failing_stretches(pulse(0, 1, 40), estimate);
  REQUIRE(stretches.size() == 1);
  CHECK(stretches[0].from_seconds == 10);
  CHECK(stretches[0].to_seconds == 14.5);
  CHECK(stretches[0].errors == 10);
}

TEST_CASE("double tempo fails throughout") {
  CHECK(failing_stretches(pulse(0, 1, 40), pulse(0, 0.5, 79)).size() == 1);
}

TEST_CASE("the disagreements of all pairs are merged") {
  const std::vector<Stretch> stretches =
      disagreements(std::vector{pulse(0, 1, 40), off_beat_between(10, 14), off_beat_between(13, 20)});
  REQUIRE(stretches.size() == 1);
  CHECK(stretches[0].from_seconds == 10);
  CHECK(stretches[0].to_seconds == 20.5);
  CHECK(disagreements(std::vector{pulse(0, 1, 40), pulse(0.01, 1, 40)}).empty());
}
