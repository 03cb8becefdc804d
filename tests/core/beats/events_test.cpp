#include "core/beats/events.hpp"

#include <cmath>

#include <doctest/doctest.h>

#include "core/beats/salience.hpp"

using namespace agogic;

TEST_CASE("notes within 70 ms of the first are one event") {
  const std::vector<Event> events =
      find_events({.notes = {{1, 0.5, 0.5, 64, 50}, {1.06, 0.25, 0.25, 52, 70}, {1.08, 1, 1, 67, 60}}});
  REQUIRE(events.size() == 2);
  CHECK(events[0].seconds == doctest::Approx(1.03));
  CHECK(events[0].bass_length_seconds == 0.25);
  CHECK(published_salience(events[0], Salience::kAdditive) == 120 + 150 + 80);
  CHECK(published_salience(events[0], Salience::kAdditiveWithoutLength) == 120 + 80);
  CHECK(published_salience(events[0], Salience::kMultiplicative) ==
        doctest::Approx(std::log(120) * 0.5 * 32));
  CHECK(published_salience(events[0], Salience::kMultiplicativeWithoutLength) ==
        doctest::Approx(std::log(120) * 32));
}

TEST_CASE("drums count as onsets but not as pitch") {
  const std::vector<Event> events =
      find_events({.notes = {{1, 0.5, 0.5, 64, 50}}, .drums = {{0.5, 2, 2, 36, 90}, {1, 2, 2, 36, 90}}});
  REQUIRE(events.size() == 2);
  CHECK(events[0].pitch_classes == 0);
  CHECK(events[1].summed_velocity == 140);
  CHECK(events[1].lowest_pitch == 64);
  CHECK(events[1].length_seconds == 0.5);
}
