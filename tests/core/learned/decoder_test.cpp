// The decoder alone, on evidence made by hand.
#include <cmath>

#include <doctest/doctest.h>

#include "core/learned/tracker.hpp"

namespace agogic {
namespace {

/// Bars of these lengths, from 1 s on; `period(index)` is the time from each beat to the next.
template <typename Period>
Beats bars_of(const std::vector<int>& lengths, Period period) {
  Beats beats;
  double seconds = 1;
  for (const int length : lengths) {
    for (int position = 1; position <= length; ++position) {
      beats.push_back({seconds, position});
      seconds += period(beats.size() - 1);
    }
  }
  beats.push_back({seconds, 1});
  return beats;
}

Beats steady_bars(const std::vector<int>& lengths) {
  return bars_of(lengths, [](std::size_t) { return 0.6; });
}

template <std::size_t Bins>
void believe(std::array<float, Bins>& chances, long bin) {
  chances.fill(0.1F / Bins);
  chances.at(bin) += 0.9F;
}

/// What a good network would say of a chord on each beat and half beat.
BeatEvidence evidence_for(const Beats& beats) {
  BeatEvidence evidence;
  for (std::size_t index = 0; index < beats.size(); ++index) {
    const bool last = index + 1 == beats.size();
    const double period = last ? 0.6 : beats[index + 1].seconds - beats[index].seconds;
    OnsetEvidence onset{beats[index].seconds, 0.9F, beats[index].position == 1 ? 0.8F : 0.05F};
    believe(onset.phase, 0);
    believe(onset.period, std::lround(period_bin(period)));
    believe(onset.position, beats[index].position - 1);
    onset.metre.fill(1.0F / kLongestBar);
    evidence.push_back(onset);
    if (last) break;
    onset.seconds += period / 2;
    onset.beat = onset.downbeat = 0.03F;
    believe(onset.phase, kPhaseBins / 2);
    evidence.push_back(onset);
  }
  return evidence;
}

void check_same(const Beats& found, const Beats& expected) {
  REQUIRE(found.size() == expected.size());
  for (std::size_t index = 0; index < found.size(); ++index) {
    CHECK(found[index].seconds == doctest::Approx(expected[index].seconds));
    CHECK(found[index].position == expected[index].position);
  }
}

TEST_CASE("the decoder fills silent beats, and is less sure of them") {
  const Beats beats = steady_bars({4, 4, 4, 4, 4});
  BeatEvidence evidence = evidence_for(beats);
  for (const int silent : {14, 9, 8, 7}) evidence.erase(evidence.begin() + 2 * silent);
  const Beats found = decode_beats(evidence).beats;
  check_same(found, beats);
  CHECK(found[8].confidence < found[3].confidence);
}

TEST_CASE("the decoder counts through two silent bars of metronomic music") {
  const Beats beats = steady_bars(std::vector(14, 4));
  BeatEvidence evidence = evidence_for(beats);
  evidence.erase(evidence.begin() + 2 * 24 + 1, evidence.begin() + 2 * 32);
  check_same(decode_beats(evidence).beats, beats);
}

TEST_CASE("the decoder waits through a fermata") {
  const Beats beats = bars_of({3, 3, 3, 3, 3, 3}, [](std::size_t index) { return index == 8 ? 2.4 : 0.6; });
  check_same(decode_beats(evidence_for(beats)).beats, beats);
}

TEST_CASE("the decoder follows a ritardando and a sudden new tempo") {
  const Beats beats =
      bars_of(std::vector(12, 4), [](std::size_t index) { return index < 24 ? 0.6 + 0.02 * index : 0.4; });
  check_same(decode_beats(evidence_for(beats)).beats, beats);
}

TEST_CASE("the decoder follows a change of metre") {
  const Beats beats = steady_bars({4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3});
  const LearnedTracking tracking = decode_beats(evidence_for(beats));
  check_same(tracking.beats, beats);
  CHECK(tracking.beats_per_bar == 3);
}

TEST_CASE("one misleading chord does not move the beat") {
  const Beats beats = steady_bars({4, 4, 4, 4});
  BeatEvidence evidence = evidence_for(beats);
  evidence[12].beat = 0.3F;
  evidence[13].beat = 0.7F;
  check_same(decode_beats(evidence).beats, beats);
}

TEST_CASE("the decoder starts again after a long silence, and puts no beats in it") {
  Beats beats = steady_bars({4, 4, 4});
  BeatEvidence evidence = evidence_for(beats);
  Beats later = beats;
  for (Beat& beat : later) beat.seconds += 100;
  for (const OnsetEvidence& onset : evidence_for(later)) evidence.push_back(onset);
  beats.insert(beats.end(), later.begin(), later.end());
  CHECK(times_of(decode_beats(evidence).beats) == times_of(beats));
}

TEST_CASE("a fixed downbeat settles bars that the evidence leaves open") {
  const Beats beats = steady_bars({4, 4, 4, 4, 4, 4});
  BeatEvidence evidence = evidence_for(beats);
  for (OnsetEvidence& onset : evidence) {
    onset.downbeat = onset.beat / 4;
    onset.position.fill(1.0F / kLongestBar);
    believe(onset.metre, 3);
  }
  const Beats found = decode_beats(evidence, {.fixed = {{beats[6].seconds, 1}}}).beats;
  for (const int index : {2, 6, 10, 22}) CHECK(found.at(index).position == 1);
}

TEST_CASE("other levels keep the bar lines") {
  const BeatEvidence evidence = evidence_for(steady_bars({4, 4, 4}));
  check_same(decode_beats(evidence, {.level = BeatLevel::kHalf}).beats,
             bars_of({2, 2, 2}, [](std::size_t) { return 1.2; }));
  check_same(decode_beats(evidence, {.level = BeatLevel::kDouble}).beats,
             bars_of({8, 8, 8}, [](std::size_t) { return 0.3; }));
}

}  // namespace
}  // namespace agogic
