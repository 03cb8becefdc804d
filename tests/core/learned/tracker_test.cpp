#include "core/learned/tracker.hpp"

#include <algorithm>

#include <doctest/doctest.h>

#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/metrics/measures.hpp"
#include "core/simulate/simulate.hpp"
#include "support/corpus.hpp"

namespace agogic {
namespace {

/// The simulator's waltz is not among the training data.
const Performance& waltz() {
  static const Performance performance = simulate({.performances = 1}).performances.front();
  return performance;
}

const BeatEvidence& waltz_evidence() {
  static const BeatEvidence evidence = beat_evidence(*waltz().sequence);
  return evidence;
}

double waltz_f(const Sequence& sequence) {
  return measure(waltz().annotated, track_learned(sequence).beats).f_measure;
}

const Beat* beat_at(const Beats& beats, double seconds) {
  const auto found = std::ranges::find(beats, seconds, &Beat::seconds);
  return found == beats.end() ? nullptr : &*found;
}

bool well_formed(const Beats& beats) {
  const auto sound = [](const Beat& beat) {
    return beat.position >= 1 && beat.confidence >= 0 && beat.confidence <= 1;
  };
  return std::ranges::all_of(beats, sound) &&
         std::ranges::adjacent_find(beats, std::greater_equal{}, &Beat::seconds) == beats.end();
}

Sequence notes_at(const std::vector<double>& onsets) {
  Sequence sequence;
  for (const double onset : onsets) sequence.notes.push_back({onset, 0.1, 0.1});
  return sequence;
}

TempoMap steady_map(double seconds_per_quarter) { return {480, {{0, 0, seconds_per_quarter}}, {{0, 4, 4}}}; }

TEST_CASE("the learned tracker finds a waltz's beats, bars and metre") {
  const LearnedTracking tracking = decode_beats(waltz_evidence());
  const Measures measures = measure(waltz().annotated, tracking.beats);
  CHECK(measures.f_measure > 0.95);
  CHECK(measures.downbeat_f > 0.9);
  CHECK(tracking.beats_per_bar == 3);
  CHECK(well_formed(tracking.beats));
  CHECK(tracking.beats == track_learned(*waltz().sequence).beats);
}

TEST_CASE("the learned tracker does without dynamics, lengths and pedal") {
  Sequence bare = *waltz().sequence;
  bare.pedal.clear();
  for (Note& note : bare.notes) note = {note.onset_seconds, 0, 0, note.pitch, 100};
  CHECK(waltz_f(bare) > 0.9);
}

TEST_CASE("the learned tracker follows drums, alone or with other instruments") {
  for (const double period : {0.42, 0.55, 0.7}) {
    CAPTURE(period);
    Sequence band;
    Beats beats;
    for (int beat = 0; beat < 48; ++beat) {
      const double seconds = 0.3 + period * beat;
      beats.push_back({seconds, beat % 4 + 1});
      band.drums.push_back({seconds, 0.01, 0.01, static_cast<std::uint8_t>(beat % 2 == 0 ? 36 : 38), 100, 9});
      for (const double delay : {0.0, period / 2})
        band.drums.push_back({seconds + delay, 0.01, 0.01, 42, 70, 9});
    }
    CHECK(measure(beats, track_learned(band).beats).f_measure > 0.95);
    for (int bar = 0; bar < 12; ++bar)
      for (const int pitch : {43, 59, 62})
        band.notes.push_back({beats[4 * bar].seconds, 3.8 * period, 3.8 * period,
                              static_cast<std::uint8_t>(pitch + 5 * (bar % 3)), 80, 2});
    const Measures measures = measure(beats, track_learned(band).beats);
    CHECK(measures.f_measure > 0.95);
    CHECK(measures.downbeat_f > 0.9);
  }
}

TEST_CASE("fixed beats appear exactly, at every level") {
  const Beats& truth = waltz().annotated;
  const Beats fixed{{truth[40].seconds + 0.2, 0},
                    {truth[10].seconds + 0.013, 1},
                    {truth[10].seconds + 0.02, 0},
                    {truth.back().seconds + 30, 0}};
  for (const BeatLevel level :
       {BeatLevel::kFound, BeatLevel::kHalf, BeatLevel::kDouble, BeatLevel::kThird, BeatLevel::kTriple}) {
    const Beats beats = decode_beats(waltz_evidence(), {.fixed = fixed, .level = level}).beats;
    CHECK(well_formed(beats));
    for (const Beat& beat : fixed) {
      REQUIRE(beat_at(beats, beat.seconds) != nullptr);
      CHECK(beat_at(beats, beat.seconds)->confidence == 1);
    }
    CHECK(beat_at(beats, fixed[1].seconds)->position == 1);
  }
}

TEST_CASE("two starting beats begin the output and set its level") {
  const Beats& truth = waltz().annotated;
  for (const int step : {1, 3}) {
    const Beats beats =
        decode_beats(waltz_evidence(), {.start = {{truth[3].seconds, truth[3 + step].seconds}}}).beats;
    CHECK(beats[0].seconds == truth[3].seconds);
    CHECK(beats[1].seconds == truth[3 + step].seconds);
    CHECK(beats.size() == doctest::Approx(94.0 / step).epsilon(0.05));
  }
  CHECK_THROWS_AS(decode_beats(waltz_evidence(), {.start = {{2, 2}}}), InputError);
}

TEST_CASE("a waltz is also offered a beat to the bar, and asking for a level gives what was offered") {
  const LearnedTracking tracking = decode_beats(waltz_evidence());
  const auto third = std::ranges::find(tracking.other_levels, BeatLevel::kThird, &OtherLevel::level);
  REQUIRE(third != tracking.other_levels.end());
  CHECK(third->name == "third");
  CHECK(third->beats.size() == doctest::Approx(33).epsilon(0.07));
  for (const OtherLevel& other : tracking.other_levels) {
    CHECK(other.plausibility < 0.5);
    CHECK(decode_beats(waltz_evidence(), {.level = other.level}).beats == other.beats);
  }
}

TEST_CASE("a sequenced file's own tempo map is used, unless that is turned off") {
  const Sequence score = simulated_score();
  const LearnedTracking tracking = track_learned(score);
  CHECK(tracking.used_own_tempo_map);
  CHECK(tracking.beats.size() == 97);
  CHECK(tracking.beats_per_bar == 3);
  CHECK_FALSE(track_learned(score, {.use_own_tempo_map = false}).used_own_tempo_map);
}

TEST_CASE("bars come from the music where a sequenced file's time signature is missing or wrong") {
  Sequence score = simulated_score();
  for (const auto& metres : {std::vector<MetreChange>{}, std::vector<MetreChange>{{0, 4, 4}}}) {
    score.tempo_map.metres = metres;
    const LearnedTracking tracking = track_learned(score);
    CHECK(tracking.used_own_tempo_map);
    CHECK(tracking.beats_per_bar == 3);
  }
}

TEST_CASE("the map of a take played to a click is used") {
  Sequence take = simulated_score();
  Random random(1);
  for (Note& note : take.notes) note.onset_seconds = std::abs(note.onset_seconds + 0.012 * random.normal());
  std::ranges::stable_sort(take.notes, {}, &Note::onset_seconds);
  CHECK(tempo_map_carries_beat(take));
}

TEST_CASE("a live recording's map is not used, even if its notes were snapped to that clock") {
  Sequence live = *waltz().sequence;
  live.tempo_map = steady_map(0.5);
  CHECK_FALSE(tempo_map_carries_beat(live));
  for (const double step : {0.0625, 0.125}) {
    for (Note& note : live.notes) note.onset_seconds = step * std::round(note.onset_seconds / step);
    CHECK_FALSE(tempo_map_carries_beat(live));
  }
}

TEST_CASE("the learned tracker survives degenerate input") {
  CHECK(track_learned({}).beats.empty());
  CHECK(track_learned({}, {.fixed = {{1, 1}}}).beats == Beats{{1, 1}});
  CHECK(track_learned(notes_at({2})).beats.size() == 1);
  CHECK(track_learned(notes_at(std::vector<double>(20'000, 1.0))).beats.size() == 1);
  const Beats sparse = track_learned(notes_at({0, 3600, 7200, 7200.01, 36'000})).beats;
  CHECK(well_formed(sparse));
  CHECK(sparse.size() <= 4);
}

TEST_CASE("the learned tracker follows a real performance" * doctest::skip(corpus::absent())) {
  const Performance fugue = corpus::load("asap/train/Bach/Fugue/bwv_866").front();
  const LearnedTracking tracking = track_learned(*fugue.sequence);
  CHECK_FALSE(tracking.used_own_tempo_map);
  CHECK(measure(fugue.annotated, tracking.beats).f_measure > 0.9);
}

}  // namespace
}  // namespace agogic
