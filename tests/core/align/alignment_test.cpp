#include "core/align/alignment.hpp"

#include <algorithm>
#include <set>

#include <doctest/doctest.h>

#include "core/align/time_map.hpp"
#include "core/base/grid.hpp"
#include "core/metrics/measures.hpp"
#include "core/simulate/simulate.hpp"
#include "support/corpus.hpp"
#include "support/pianist.hpp"

using namespace agogic;
using namespace agogic::pianist;

namespace {

CarriedBeats carry(const Take& reference, const Take& performance) {
  return carry_beats(reference.beats, reference.sequence, performance.sequence,
                     align(reference.sequence, performance.sequence));
}

std::ptrdiff_t empty_cells(const CarriedBeats& carried, int first, int end) {
  return std::count_if(carried.seconds.begin() + first, carried.seconds.begin() + end, is_missing);
}

std::vector<double> present(std::vector<double> cells) {
  std::erase_if(cells, is_missing);
  return cells;
}

}  // namespace

TEST_CASE("a clean performance links every note to one of its pitch") {
  const Take score = compose(120, 1);
  const Take take = play(score, {.lead_in_seconds = 45});
  const Alignment alignment = align(score.sequence, take.sequence);
  CHECK(alignment.quality == 1);
  CHECK(alignment.coverage == 1);
  CHECK(alignment.transposition == 0);
  REQUIRE(alignment.segments.size() == 1);
  CHECK(alignment.segments[0].performance_from_seconds == take.sequence.notes.front().onset_seconds);
  CHECK(alignment.segments[0].reference_to_seconds == 59.75);
  CHECK(std::ranges::all_of(alignment.links, [&](const NoteLink& link) {
    return score.sequence.notes[link.reference].pitch == take.sequence.notes[link.performance].pitch;
  }));
  const CarriedBeats carried = carry(score, take);
  CHECK(misses(carried.seconds, take.beats) == 0);
  CHECK(std::ranges::min(carried.confidence) > kDoubtfulBelow);
}

TEST_CASE("wrong, missing and extra notes, spread chords and any tempo leave the beats in place") {
  const Take score = compose(200, 2);
  for (const double slowness : {0.4, 1.0, 4.0}) {
    const Take reference = play(score, {.seed = 1, .slips = 0.05});
    const Take take = play(score, {.seed = 2, .slowness = slowness, .spread_seconds = 0.025, .slips = 0.08});
    CHECK(misses(carry(score, take).seconds, take.beats, 0.07) <= 3);
    CHECK(misses(carry(reference, take).seconds, take.beats, 0.07) <= 4);
  }
}

TEST_CASE("a transposition is found") {
  const Take score = compose(100, 3);
  for (const int semitones : {-12, -5, 1, 7}) {
    const Take take = play(score, {.transposition = semitones, .slips = 0.02});
    CHECK(align(score.sequence, take.sequence).transposition == semitones);
    CHECK(misses(carry(score, take).seconds, take.beats) == 0);
  }
}

TEST_CASE("timing tells repeated chords apart when one is missing") {
  Take score = compose(60, 4);
  std::erase_if(score.sequence.notes,
                [](const Note& note) { return note.onset_seconds >= 10 && note.onset_seconds < 20; });
  for (int chord = 0; chord < 40; ++chord)
    for (const int pitch : {48, 55, 64}) add_note(score, 10 + 0.25 * chord, pitch);
  sort_notes(score);
  Take slipped = score;
  std::erase_if(slipped.sequence.notes, [](const Note& note) { return note.onset_seconds == 14.25; });
  const Take take = play(slipped);
  CHECK(misses(carry(score, take).seconds, take.beats) == 0);
}

TEST_CASE("a long trill that the reference lacks is no break") {
  Take score = compose(80, 5);
  std::erase_if(score.sequence.notes,
                [](const Note& note) { return note.onset_seconds > 20 && note.onset_seconds < 24; });
  Take trilled = score;
  for (int note = 1; note < 64; ++note) add_note(trilled, 20 + note / 16.0, 90 + note % 2);
  const Take take = play(trilled);
  CHECK(align(score.sequence, take.sequence).segments.size() == 1);
  const CarriedBeats carried = carry(score, take);
  CHECK(misses(carried.seconds, 0, take.beats, 0, 41) == 0);
  CHECK(misses(carried.seconds, 48, take.beats, 48, 32) == 0);
  CHECK(empty_cells(carried, 0, 80) == 0);
  CHECK(carried.confidence[44] < kDoubtfulBelow);
}

TEST_CASE("a cut leaves empty cells and later beats in their columns") {
  const Take score = compose(160, 6);
  for (const int length : {4, 8, 60}) {
    CAPTURE(length);
    const Take take = play(splice(score, {{0, 40}, {40 + length, 160}}));
    const CarriedBeats carried = carry(score, take);
    CHECK(misses(carried.seconds, 0, take.beats, 0, 40) == 0);
    CHECK(empty_cells(carried, 40, 40 + length) == length);
    CHECK(carried.confidence[41] == 0);
    CHECK(misses(carried.seconds, 40 + length, take.beats, 40, 120 - length) == 0);
  }
}

TEST_CASE("a repeat that is not taken leaves the second playing empty") {
  const Take score = compose(140, 7);
  const Take reference = play(splice(score, {{0, 80}, {0, 140}}), {.seed = 1, .slips = 0.02});
  const Take take = play(score, {.seed = 2, .slips = 0.02});
  const CarriedBeats carried = carry(reference, take);
  CHECK(misses(carried.seconds, 0, take.beats, 0, 76) == 0);
  CHECK(empty_cells(carried, 76, 164) == 80);
  CHECK(misses(carried.seconds, 164, take.beats, 84, 56) == 0);
}

TEST_CASE("a repeat that both take needs no jump") {
  const Take score = splice(compose(200, 8), {{0, 160}, {0, 200}});
  const Take take = play(score, {.seed = 2, .slips = 0.05});
  CHECK(align(play(score, {.slips = 0.05}).sequence, take.sequence).segments.size() == 1);
}

TEST_CASE("a repeat that only the performance takes gives its first playing, and no interval spans it") {
  const Take score = compose(120, 9);
  const Take take = play(splice(score, {{0, 64}, {16, 120}}));
  const Alignment alignment = align(score.sequence, take.sequence);
  CHECK(alignment.segments.size() == 2);
  const CarriedBeats carried = carry(score, take);
  CHECK(misses(carried.seconds, 0, take.beats, 0, 63) == 0);
  CHECK(is_missing(carried.seconds[63]));
  CHECK(misses(carried.seconds, 64, take.beats, 112, 56) == 0);

  const CarriedBeats back = carry_beats(take.beats, take.sequence, score.sequence, reversed(alignment));
  CHECK(misses(back.seconds, 0, score.beats, 0, 64) == 0);
  CHECK(empty_cells(back, 64, 112) == 48);
  CHECK(misses(back.seconds, 112, score.beats, 64, 56) == 0);
}

TEST_CASE("an excerpt is found where it belongs") {
  const Take score = compose(300, 10);
  const Take take = play(splice(score, {{200, 240}}));
  const CarriedBeats carried = carry(score, take);
  CHECK(empty_cells(carried, 0, 300) == 260);
  CHECK(misses(carried.seconds, 200, take.beats, 0, 40) == 0);
}

TEST_CASE("other music hardly links") {
  const Alignment alignment = align(compose(200, 11).sequence, play(compose(200, 12)).sequence);
  CHECK(alignment.quality < 0.2);
  CHECK(alignment.coverage < 0.2);
}

TEST_CASE("simulated waltzes take their beats from the score") {
  const Sequence score = simulated_score();
  const Simulation simulation = simulate({.performances = 4, .rubato = 2});
  for (const Performance& performance : simulation.performances) {
    Beats beats;
    for (std::size_t beat = 0; beat < performance.annotated.size(); ++beat)
      beats.push_back({beat * score.tempo_map.tempi[0].seconds_per_quarter});
    const CarriedBeats carried =
        carry_beats(beats, score, *performance.sequence, align(score, *performance.sequence));
    CHECK(misses(carried.seconds, performance.annotated, 0.07) == 0);
  }
}

TEST_CASE("degenerate input gives ordered links and beats") {
  std::vector<Take> takes(5);
  add_note(takes[1], 1, 60);
  for (int note = 0; note < 30'000; ++note) add_note(takes[2], 1, note / 240);
  for (int note = 0; note < 10; ++note) add_note(takes[3], 3600.0 * note, 60);
  for (int note = 0; note < 2000; ++note) add_note(takes[4], 0.001 * note, 60);
  const Beats beats{{0}, {1}, {2}, {3600}, {40'000}};
  for (const Take& reference : takes) {
    for (const Take& take : takes) {
      const Alignment alignment = align(reference.sequence, take.sequence);
      CHECK(std::ranges::is_sorted(alignment.links, std::less_equal(), &NoteLink::performance));
      CHECK((alignment.quality >= 0 && alignment.quality <= 1));
      const auto times = present(carry_beats(beats, reference.sequence, take.sequence, alignment).seconds);
      CHECK(std::ranges::is_sorted(times));
      CHECK(std::ranges::all_of(times, [](double seconds) { return std::isfinite(seconds); }));
    }
  }
  CHECK(align(takes[3].sequence, takes[3].sequence).quality == 1);
}

TEST_CASE("the longest increasing subsequence passes over strays and gaps") {
  CHECK(longest_increasing(std::vector{1.0, 9.0, 2.0, kMissing, 3.0, 0.0, 4.0}) == std::vector{0, 2, 4, 6});
  CHECK(longest_increasing({}).empty());
}

TEST_CASE("Islamey's beats are carried from its score" * doctest::skip(corpus::absent())) {
  const std::vector<Performance> files = corpus::load("asap/dev/Balakirev/Islamey");
  const Performance& score = *std::ranges::find_if(files, corpus::is_score);
  const Sequence& played = *files[0].sequence;
  const CarriedBeats carried =
      carry_beats(score.annotated, *score.sequence, played, align(*score.sequence, played));
  CHECK(f_measure(times_of(files[0].annotated), present(carried.seconds)) > 0.97);
}
