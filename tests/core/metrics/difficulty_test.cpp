#include "core/metrics/difficulty.hpp"

#include <algorithm>

#include <doctest/doctest.h>

#include "core/beats/events.hpp"
#include "core/metrics/measures.hpp"
#include "support/pulse.hpp"

using namespace agogic;

namespace {

/// The events of a piece with one beat a second, of which the first few are empty.
std::vector<Event> piece(int beats, int empty_beats, int off_beat_events) {
  Beats onsets = pulse(empty_beats, 1, beats - empty_beats);
  for (int i = 0; i < off_beat_events; ++i) {
    const int quarter = 1 + i / beats;
    onsets.push_back({i % beats + 0.25 * quarter});
  }
  std::ranges::sort(onsets, {}, &Beat::seconds);
  return find_events(notes_on(onsets));
}

}  // namespace

TEST_CASE("the paper's Michelle has an RCI of 0.20 and a naive rho of 88.6") {
  const std::vector<Event> events = piece(105, 4, 22);
  CHECK(std::abs(difficulty(times_of(pulse(0, 1, 105)), event_times(events)).rci - 0.20) < 0.005);
  CHECK(std::abs(measure(pulse(0, 1, 105), naive_beats(events)).rho - 88.6) < 0.05);
}

TEST_CASE("the paper's Mozart has an RCI of 0.75") {
  const Difficulty mozart = difficulty(times_of(pulse(0, 1, 400)), event_times(piece(400, 2, 1052 + 113)));
  CHECK(mozart.empty_beats == 2);
  CHECK(mozart.off_beat_events == 1165);
  CHECK(std::abs(mozart.rci - 0.75) < 0.005);
}

TEST_CASE("the deviation of the intervals needs no notes") {
  const Difficulty uneven = difficulty(std::vector{0.0, 0.4, 0.9, 1.5}, {});
  CHECK(uneven.deviation_seconds == doctest::Approx(0.1));
  CHECK(uneven.deviation_share == doctest::Approx(0.2));
  CHECK(is_missing(uneven.rci));
  CHECK(is_missing(difficulty(std::vector{1.0}, std::vector{1.0}).rci));
}
