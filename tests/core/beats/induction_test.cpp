#include "core/beats/induction.hpp"

#include <doctest/doctest.h>

#include "support/pulse.hpp"

using namespace agogic;

TEST_CASE("a pulse has a cluster at each multiple, scored with its relatives") {
  const Induction induction = induce_tempo(times_of(pulse(0, 0.605, 11)));
  REQUIRE(induction.clusters.size() == 4);
  CHECK(induction.clusters[0].size == 10);
  CHECK(induction.clusters[0].score == 10 * 10 + 4 * 9 + 3 * 8 + 2 * 7);
  CHECK(induction.clusters[1].score == 10 * 9 + 4 * 10 + 4 * 7);
  CHECK(induction.histogram[60] == 10);
  CHECK(induction.periods_seconds.front() == doctest::Approx(0.605));
}

TEST_CASE("hypotheses are folded into the usual range") {
  CHECK(induce_tempo(times_of(pulse(0, 1.6, 11))).periods_seconds.front() == doctest::Approx(0.8));
  CHECK(induce_tempo({}).periods_seconds == std::vector{0.5});
}
