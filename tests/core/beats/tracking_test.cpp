#include "core/beats/tracking.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include <doctest/doctest.h>

#include "core/base/error.hpp"
#include "core/metrics/measures.hpp"
#include "core/simulate/simulate.hpp"
#include "support/corpus.hpp"
#include "support/pulse.hpp"

using namespace agogic;

namespace {

const TrackOptions kAgents{.tracker = Tracker::kAgents};
const TrackOptions kPaper{.tracker = Tracker::kAgents, .preset = Preset::kPaper};
const TrackOptions kOffline{.tracker = Tracker::kKalman};
const TrackOptions kOnline{.tracker = Tracker::kKalman, .online = true};
const std::array kAll{kAgents, kPaper, kOffline, kOnline};

/// From two true beats.
double mean_f(const std::vector<Performance>& performances, TrackOptions options) {
  double sum = 0;
  for (const Performance& performance : performances) {
    options.start = {performance.annotated[0].seconds, performance.annotated[1].seconds};
    sum += measure(performance.annotated, track(*performance.sequence, options)).f_measure;
  }
  return sum / performances.size();
}

bool is_well_formed(const Beats& beats) {
  return std::ranges::adjacent_find(beats, std::greater_equal{}, &Beat::seconds) == beats.end() &&
         std::ranges::all_of(beats, [](const Beat& beat) {
           return std::isfinite(beat.seconds) && beat.confidence >= 0 && beat.confidence <= 1;
         });
}

}  // namespace

TEST_CASE("a metronome is tracked through a rest") {
  const Beats beats = pulse(1, 0.6, 40);
  Sequence sequence = notes_on(beats);
  sequence.notes.erase(sequence.notes.begin() + 20, sequence.notes.begin() + 22);
  for (TrackOptions options : kAll) {
    options.start = {1, 1.6};
    const Measures measures = measure(beats, track(sequence, options));
    CHECK(measures.recall == 1);
    CHECK(measures.estimated_beats == (options.online ? 43 : 40));  // On-line, the end is one more rest.
  }
  for (const TrackOptions& options : {kAgents, kOffline})
    CHECK(measure(beats, track(sequence, options)).f_measure == 1);
}

TEST_CASE("simulated rubato is followed, off-line no worse than on-line") {
  const std::vector<Performance> performances = simulate({.performances = 4}).performances;
  for (TrackOptions options : {kAgents, kOffline}) {
    const Performance& first = performances[0];
    CHECK(measure(first.annotated, track(*first.sequence, options)).precision >
          0.9);  // One in a bar is allowed.
    CHECK(mean_f(performances, options) > 0.95);
    options.start = {first.annotated[0].seconds, first.annotated[1].seconds};
    CHECK(measure(first.annotated, track(*first.sequence, options)).downbeat_f > 0.9);
  }
  CHECK(mean_f(performances, kOnline) > 0.8);
  CHECK(mean_f(performances, kOffline) >= mean_f(performances, kOnline));
  for (const Salience salience : kSaliences)
    CHECK(mean_f(performances, {.tracker = Tracker::kAgents, .salience = salience}) > 0.8);
}

TEST_CASE("a start sets the metrical level") {
  const Sequence sequence = notes_on(pulse(0, 0.3, 120));
  for (TrackOptions options : kAll) {
    options.start = {0.9, 1.8};
    const Beats beats = track(sequence, options);
    CHECK(beats[0].seconds == 0.9);
    CHECK(beats[1].seconds == 1.8);
    CHECK(measure(pulse(0.9, 0.9, 39), beats).f_measure > 0.95);
  }
}

TEST_CASE("on-line beats never depend on later notes") {
  const Sequence whole =
      *simulate({.performances = 1, .rubato = 2, .syncopation = 0.2}).performances[0].sequence;
  const Beats all = track(whole, kOnline);
  for (double now = 2; now < whole.notes.back().onset_seconds; now += 1.37) {
    Sequence other = whole;  // The same up to now; then the keys stay down, and no notes or others follow.
    std::erase_if(other.notes, [&](const Note& note) { return note.onset_seconds > now; });
    for (Note& note : other.notes) note.length_seconds = note.sounding_seconds = 9;
    other.pedal.clear();

    const auto settled = [&](Beats beats) {
      std::erase_if(beats, [&](const Beat& beat) { return beat.seconds > now - kEventWidthSeconds; });
      return beats;
    };
    CHECK(settled(track(other, kOnline)) == settled(all));
    for (const Beat& beat : pulse(now + 0.001, 0.13, 30))
      other.notes.push_back({beat.seconds, 1, 1, 30, 127});
    CHECK(settled(track(other, kOnline)) == settled(all));
  }
}

TEST_CASE("fixed beats are kept exactly, on a note or not") {
  const Sequence sequence = notes_on(pulse(1, 0.5, 60));
  for (TrackOptions options : kAll) {
    options.fixed = {{0.2}, {10.02, 1}, {20.25}, {20.26}, {90}};
    const Beats beats = track(sequence, options);
    CHECK(is_well_formed(beats));
    for (const Beat& fixed : options.fixed)
      CHECK(std::ranges::count(beats, fixed.seconds, &Beat::seconds) == 1);
    CHECK(std::ranges::find(beats, 10.02, &Beat::seconds)->position == 1);
  }
}

TEST_CASE("tracking goes on after a long silence, and leaves it empty") {
  Beats played = pulse(0, 0.5, 30);
  for (const Beat& beat : pulse(100.2, 0.7, 30)) played.push_back(beat);
  for (const TrackOptions& options : kAll) {
    const Beats beats = track(notes_on(played), options);
    CHECK(measure(played, beats).recall > 0.8);
    CHECK(std::ranges::none_of(beats,
                               [](const Beat& beat) { return beat.seconds > 20 && beat.seconds < 100; }));
  }
}

TEST_CASE("degenerate input gives few, well-formed beats") {
  for (const TrackOptions& options : kAll) {
    CHECK(track({}, options).empty());
    for (const Beats& onsets :
         {pulse(3, 0, 1), pulse(3, 0, 100'000), pulse(0, 3600, 10), pulse(0, 0.001, 5000)}) {
      const Beats beats = track(notes_on(onsets), options);
      CHECK(!beats.empty());
      CHECK(beats.size() < 60);
      CHECK(is_well_formed(beats));
    }
  }
}

TEST_CASE("options that make no sense are refused") {
  const Sequence sequence = notes_on(pulse(0, 0.5, 10));
  CHECK_THROWS_AS(track(sequence, {.tracker = Tracker::kAgents, .online = true}), InputError);
  CHECK_THROWS_AS(track(sequence, {.start = std::array{2.0, 1.0}}), InputError);
  CHECK_THROWS_AS(track(sequence, {.start = std::array{1.0, kMissing}}), InputError);
  CHECK_THROWS_AS(track(sequence, {.fixed = {{1e300}}}), InputError);
}

TEST_CASE("from two true beats both trackers follow Vienna 4x22" * doctest::skip(corpus::absent())) {
  const std::vector<Performance> performances = corpus::load("vienna4x22");
  CHECK(mean_f(performances, kAgents) >= 0.85);
  CHECK(mean_f(performances, kOffline) >= 0.85);
  CHECK(std::abs(mean_f(performances, kPaper) - 0.78) < 0.02);  // BeatRoot's figure.
}
