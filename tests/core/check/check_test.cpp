#include "core/check/check.hpp"

#include <doctest/doctest.h>

#include "core/check/labels.hpp"
#include "core/check/summary.hpp"
#include "core/simulate/simulate.hpp"
#include "support/pulse.hpp"

using namespace agogic;
using Labels = std::vector<std::string>;

namespace {

CheckRow scored(double agents, double kalman, Level level = Level::kSame) {
  return {
      .scores = {{Tracker::kAgents, {.rho = agents, .level = level}}, {Tracker::kKalman, {.rho = kalman}}}};
}

}  // namespace

TEST_CASE("a row scores each tracker, and reuses the beats it is given") {
  const Performance performance = simulate({.performances = 1}).performances[0];
  const CheckRow row =
      check_performance(performance, {.protocol = Protocol::kStarted, .tracking = {.online = true}},
                        {{Tracker::kLearned, pulse(0, 9, 3)}});
  REQUIRE(row.scores.size() == 3);
  CHECK(row.scores[0].measures.estimated_beats == 3);
  CHECK(row.scores[1].measures.rho > row.naive.rho);
  CHECK(row.scores[1].measures.level == Level::kSame);
  CHECK(row.difficulty.beats_with_event > 0);
  CHECK(row.faults.empty());
}

TEST_CASE("a performance without notes or without beats is undefined, not 0") {
  for (const Performance& half :
       {Performance{.annotated = pulse(0, 1, 9)},
        Performance{.sequence = std::make_shared<Sequence>(notes_on(pulse(0, 1, 9)))}}) {
    const CheckRow row = check_performance(half, {.protocol = Protocol::kStarted});
    CHECK(is_missing(row.scores.at(1).measures.rho));
    CHECK(is_missing(row.difficulty.rci));
  }
}

TEST_CASE("the start passes over a duplicate first beat") {
  const TrackOptions options =
      track_options_for({.annotated = {{1}, {1}, {2}}}, Tracker::kAgents, {.protocol = Protocol::kStarted});
  CHECK(options.start == std::array{1.0, 2.0});
}

TEST_CASE("a summary gives means, levels and paired differences by group") {
  const std::vector rows{scored(90, 89), scored(80, 78, Level::kDouble), scored(70, 64), scored(10, kMissing),
                         scored(0, 0)};
  const CheckSummary summary = summarise_check(rows, Labels{"jazz", "jazz", "jazz", "amateur", ""});
  REQUIRE(summary.groups.size() == 2);
  CHECK(summary.all.trackers[0].score.mean == 50);
  CHECK(summary.all.trackers[1].score.count == 4);
  CHECK(is_missing(summary.groups[0].differences[0].low));

  const GroupSummary& jazz = summary.groups[1];
  CHECK(jazz.trackers[0].score.deviation == doctest::Approx(10));
  CHECK(jazz.trackers[0].levels[static_cast<int>(Level::kDouble)] == 1);
  // The differences 1, 2 and 6 have mean 3 and variance 7, and t is 4.302653 at two degrees of freedom.
  CHECK(jazz.differences[0].low == doctest::Approx(3 - 4.302653 * std::sqrt(7.0 / 3)));
  CHECK(jazz.differences[0].high == doctest::Approx(3 + 4.302653 * std::sqrt(7.0 / 3)));
}

TEST_CASE("labels come from folders or names") {
  const std::vector<CheckRow> rows{
      {.path = "set/Bach/846/anna_fast-1.mid"}, {.path = "set/Bax/ben_slow.mid"}, {.path = "set/cy.mid"}};
  CHECK(labels_by_folder(rows) == Labels{"Bach/846", "Bax", ""});
  CHECK(labels_by_folder(rows, 1) == Labels{"Bach", "Bax", ""});
  CHECK(labels_by_name_part(rows, 1) == Labels{"fast", "slow", ""});
  CHECK(labels_by_name_part(rows, -1) == Labels{"1", "slow", "cy"});
}
