#include "core/learned/features.hpp"

#include <algorithm>
#include <cmath>

#include <doctest/doctest.h>

#include "core/simulate/simulate.hpp"

namespace agogic::learned {
namespace {

TEST_CASE("notes struck together form a chord, which knows the keys already held") {
  const std::vector<Chord> chords =
      chords_of({.notes = {{1.00, 2, 2, 48, 50}, {1.02, 0.5, 0.5, 72, 90}, {1.50, 0.4, 0.4, 74, 70}}});
  REQUIRE(chords.size() == 2);
  CHECK(chords[0].seconds == doctest::Approx(1.01));
  CHECK(chords[0].bass.pitch == 48);
  CHECK(chords[0].top.pitch == 72);
  CHECK(chords[1].held == 1);
  CHECK(chords[1].released == 1);
  CHECK(chords[1].lowest_held == 48);
}

TEST_CASE("features are of order 1, and do not depend on when the music starts") {
  Sequence sequence = *simulate({.performances = 1}).performances.front().sequence;
  const std::vector<float> features = features_of(chords_of(sequence), sequence.pedal);
  CHECK(features.size() == chords_of(sequence).size() * kFeatures);
  CHECK(std::ranges::all_of(features, [](float value) { return std::abs(value) < 20; }));
  for (Note& note : sequence.notes) note.onset_seconds += 16'384;
  for (PedalSpan& span : sequence.pedal) span = {span.down_seconds + 16'384, span.up_seconds + 16'384};
  CHECK(std::ranges::equal(features, features_of(chords_of(sequence), sequence.pedal),
                           [](float early, float late) { return std::abs(early - late) < 1e-3; }));
}

}  // namespace
}  // namespace agogic::learned
