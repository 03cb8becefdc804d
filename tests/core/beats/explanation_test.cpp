#include "core/beats/explanation.hpp"

#include <algorithm>
#include <cmath>

#include <doctest/doctest.h>

#include "core/beats/trail.hpp"
#include "support/pulse.hpp"

using namespace agogic;

TEST_CASE("the first life is the winner's") {
  const Sequence sequence = notes_on(pulse(1, 0.5, 60));
  for (const Preset preset : {Preset::kDefault, Preset::kPaper}) {
    const TrackOptions options{.tracker = Tracker::kAgents, .preset = preset};
    const AgentsExplanation explanation = explain_agents(sequence, options);
    const Beats beats = track(sequence, options);
    REQUIRE(explanation.lives.size() > 1);
    REQUIRE(explanation.lives[0].beats.size() == beats.size());
    CHECK(explanation.lives[0].beats.back().seconds == beats.back().seconds);
    CHECK(explanation.induction.histogram[50] == 59);
  }
}

TEST_CASE("the Kalman path runs along the tempogram's ridge") {
  const Sequence sequence = notes_on(pulse(1, 0.7, 60));
  for (const bool online : {false, true}) {
    const TrackOptions options{.tracker = Tracker::kKalman, .online = online};
    const auto [image, path] = explain_kalman(sequence, options);
    REQUIRE(path.size() == track(sequence, options).size());
    const KalmanPoint& point = path[path.size() / 2];
    CHECK(std::abs(point.log_period - std::log2(0.7)) < 2 * point.log_period_deviation);
    CHECK(point.log_period_deviation < 0.1);
    const int row = (point.log_period - image.lowest_log_period) /
                    (image.highest_log_period - image.lowest_log_period) * image.rows;
    CHECK(image.strengths[row * image.columns + image.columns / 2] > 180);
    CHECK(image.strengths[(row - 6) * image.columns + image.columns / 2] < 50);
  }
}

TEST_CASE("explanations are bounded in size") {
  const Sequence sequence = notes_on(pulse(0, 0.6, 2500));
  const AgentsExplanation agents = explain_agents(sequence);
  CHECK(agents.lives.size() <= 401);
  CHECK(agents.lives[0].beats.size() == 2000);
  CHECK(explain_kalman(notes_on(pulse(0, 3600, 10))).tempogram.columns == TempogramImage::kMostColumns);
  CHECK(explain_agents({}).lives.empty());
  CHECK(explain_kalman({}).path.empty());
}

TEST_CASE("tidying a trail keeps the living paths") {
  Trail trail{.footprints = {{-1, 0}, {0, 1}, {0, 2}, {1, 3}, {2, 4}}, .tidy_at = 4};
  struct Agent {
    int footprint;
  };
  std::vector<Agent> agents{{4}};
  trail.tidy(agents);
  trail.winner = agents[0].footprint;
  CHECK(trail.footprints.size() == 3);
  CHECK(std::ranges::equal(trail.winning_path(), std::array{0, 2, 4}, {}, &Footprint::onset));
}
