#include "core/align/score.hpp"

#include <doctest/doctest.h>

#include "core/metrics/measures.hpp"
#include "support/corpus.hpp"
#include "support/pianist.hpp"

using namespace agogic;
using namespace agogic::pianist;

namespace {

/// A second to the quarter, and notes at the start and at `last_quarter`.
Beats beats_under(std::vector<MetreChange> metres, double last_quarter, double first_quarter = 0) {
  return beats_from_tempo_map(
      {.notes = {{first_quarter}, {last_quarter}}, .tempo_map = {480, {{0, 0, 1}}, std::move(metres)}});
}

}  // namespace

TEST_CASE("a score is told from a performance by its timing") {
  const Take score = compose(40, 1);
  CHECK(is_quantised(score.sequence));
  CHECK_FALSE(is_quantised(play(score).sequence));
  CHECK_FALSE(is_quantised({}));
  CHECK_FALSE(is_quantised(compose(2, 1).sequence));

  Take coarse = play(score);
  coarse.sequence.tempo_map.ticks_per_quarter = 24;
  for (Note& note : coarse.sequence.notes) note.onset_seconds = std::round(note.onset_seconds * 48) / 48;
  CHECK_FALSE(is_quantised(coarse.sequence));

  Sequence smpte = score.sequence;
  smpte.tempo_map = {};
  CHECK_FALSE(is_quantised(smpte));
  CHECK(beats_from_tempo_map(smpte).empty());
}

TEST_CASE("the metre gives the beats, dotted in compound time") {
  CHECK(beats_under({}, 4) == Beats{{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 1}});
  CHECK(beats_under({{0, 6, 8}}, 4.5) == Beats{{0, 1}, {1.5, 2}, {3, 1}, {4.5, 2}});
  CHECK(beats_under({{0, 3, 8}}, 2) == Beats{{0, 1}, {0.5, 2}, {1, 3}, {1.5, 1}, {2, 2}});
  CHECK(beats_under({{0, 2, 2}, {8, 3, 4}}, 12) ==
        Beats{{0, 1}, {2, 2}, {4, 1}, {6, 2}, {8, 1}, {9, 2}, {10, 3}, {11, 1}, {12, 2}});
}

TEST_CASE("an upbeat is counted backwards, whether it is a short bar or follows rests") {
  CHECK(beats_under({{0, 1, 4}, {1, 3, 4}}, 5) == Beats{{0, 3}, {1, 1}, {2, 2}, {3, 3}, {4, 1}, {5, 2}});
  CHECK(beats_under({{0, 1, 8}, {0.5, 2, 4}}, 3.5) == Beats{{0.5, 1}, {1.5, 2}, {2.5, 1}, {3.5, 2}});
  CHECK(beats_under({{0, 3, 4}}, 4, 1.5) == Beats{{2, 3}, {3, 1}, {4, 2}});
}

TEST_CASE("a bar split by a repeat sign counts once") {
  const Beats beats = beats_under({{0, 3, 4}, {6, 2, 4}, {8, 1, 4}, {9, 3, 4}}, 14);
  REQUIRE(beats.size() == 15);
  for (int beat = 0; beat < 15; ++beat) CHECK(beats[beat].position == 1 + beat % 3);
}

TEST_CASE("tempo changes move the beats") {
  const Sequence sequence{.notes = {{0}, {3}}, .tempo_map = {480, {{0, 0, 1}, {2, 2, 0.5}}, {}}};
  CHECK(times_of(beats_from_tempo_map(sequence)) == std::vector<double>{0, 1, 2, 2.5, 3});
}

TEST_CASE("hours of tiny beats are bounded") {
  CHECK(beats_under({{0, 1, 1 << 20}}, 36'000).size() <= 1'000'000);
}

TEST_CASE("ASAP's scores are recognised and give their annotated beats" * doctest::skip(corpus::absent())) {
  for (const Performance& file : corpus::load("asap/train/Mozart")) {
    CAPTURE(file.path);
    CHECK(is_quantised(*file.sequence) == corpus::is_score(file));
    if (!corpus::is_score(file)) continue;
    const Measures measures = measure(file.annotated, beats_from_tempo_map(*file.sequence));
    CHECK(measures.f_measure > 0.98);
    CHECK(measures.downbeat_f > 0.95);
  }
}
