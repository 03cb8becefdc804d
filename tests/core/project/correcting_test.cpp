#include "core/project/correcting.hpp"

#include <doctest/doctest.h>

using namespace agogic;

namespace {

/// A beat each second from 1 s, with these positions.
Correction with_positions(const std::vector<int>& positions) {
  Correction correction;
  for (const int position : positions)
    correction.beats.push_back({correction.beats.size() + 1.0, position, 0.5F});
  return correction;
}

std::vector<int> positions_of(const Correction& correction) {
  std::vector<int> positions;
  positions.reserve(correction.beats.size());
  for (const Beat& beat : correction.beats) positions.push_back(beat.position);
  return positions;
}

}  // namespace

TEST_CASE("a moved beat stays between its neighbours, and is fixed") {
  Correction correction = with_positions({1, 2, 3});
  move_beat(correction, 1, 2.2);
  CHECK(fixed_beats(correction) == Beats{{2.2, 0, 1}});
  move_beat(correction, 1, 9);
  CHECK(times_of(correction.beats) == std::vector{1.0, 2.95, 3.0});
  CHECK(correction.fixed_seconds == std::vector{2.95});
}

TEST_CASE("adding and deleting a beat change only its own bar") {
  Correction correction = with_positions({1, 2, 3, 1, 2, 3, 1});
  CHECK(add_beat(correction, 1.5) == 1);
  CHECK(positions_of(correction) == std::vector{1, 2, 3, 4, 1, 2, 3, 1});
  CHECK(add_beat(correction, 1.52) == 1);
  CHECK(correction.beats.size() == 8);
  delete_beat(correction, 4);
  CHECK(positions_of(correction) == std::vector{1, 2, 3, 4, 1, 2, 1});
}

TEST_CASE("a beat added before the first downbeat is an upbeat") {
  Correction correction = with_positions({1, 2, 3, 1});
  add_beat(correction, 0.2);
  CHECK(positions_of(correction) == std::vector{3, 1, 2, 3, 1});
}

TEST_CASE("later bars follow a new downbeat, up to one that the user set") {
  Correction correction = with_positions({1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2});
  set_downbeat(correction, 9);
  set_downbeat(correction, 4);
  CHECK(positions_of(correction) == std::vector{1, 2, 3, 1, 1, 2, 3, 1, 2, 1, 2});
}

TEST_CASE("two downbeats give a metre to beats that had none") {
  Correction correction = with_positions({0, 0, 0, 0, 0, 0, 0});
  set_downbeat(correction, 1);
  set_downbeat(correction, 3);
  CHECK(positions_of(correction) == std::vector{0, 1, 2, 1, 2, 1, 2});
}

TEST_CASE("taps replace the beats that they pass") {
  Correction correction = with_positions({1, 2, 3, 4, 1, 2, 3});
  tap_beat(correction, 1.02, {});
  tap_beat(correction, 2.9, 1.02);
  tap_beat(correction, 5.05, 2.9);
  CHECK(times_of(correction.beats) == std::vector{1.02, 2.9, 5.05, 6.0, 7.0});
  CHECK(positions_of(correction) == std::vector{1, 2, 1, 2, 3});
}

TEST_CASE("a time snaps to an onset only within reach") {
  const Sequence sequence{{{1.0}, {2.0}}};
  CHECK(snap_to_onset(sequence, 1.9, 0.2) == 2.0);
  CHECK(snap_to_onset(sequence, 1.7, 0.2) == 1.7);
  CHECK(neighbouring_onset(&sequence, 1.0, true) == 2.0);
  CHECK(neighbouring_onset(&sequence, 2.0, false) == 1.0);
}
