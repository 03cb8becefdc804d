#include <algorithm>
#include <cmath>

#include "core/base/random.hpp"
#include "core/io/beat_writer.hpp"
#include "core/io/midi_reader.hpp"
#include "core/io/midi_writer.hpp"
#include "reading.hpp"

using namespace agogic;
using namespace agogic::reading;

namespace {

/// With an upbeat and changes of metre.
Beats random_beats(Random& random, bool with_positions) {
  Beats beats;
  int metre = 2 + static_cast<int>(random.below(11));
  int position = 1 + static_cast<int>(random.below(metre));
  double seconds = random.below(3) == 0 ? 0 : random.uniform(0, 20);
  for (std::size_t count = 26 + random.below(30); count > 0; --count) {
    beats.push_back({seconds, with_positions ? position : 0});
    seconds += random.uniform(0.2, 1.5);
    if (++position <= metre) continue;
    position = 1;
    if (random.below(4) == 0) metre = 2 + static_cast<int>(random.below(11));
  }
  return beats;
}

Sequence random_sequence(Random& random) {
  Sequence sequence{.drums = {{1, 0.1, 0.1, 36, 90, 9}}, .pedal = {{2, 3}, {3, 4.5}}};
  double seconds = 0;
  for (int i = 0; i < 80; ++i) {
    const double length = i % 10 == 0 ? 0 : random.uniform(0.01, 2);
    sequence.notes.push_back({seconds += random.uniform(0.01, 1.5), length, length,
                              static_cast<std::uint8_t>(21 + i),
                              static_cast<std::uint8_t>(1 + random.below(127))});
  }
  return sequence;
}

void check_same_notes(const Sequence& read, const Sequence& written, double tolerance_seconds) {
  CHECK(std::ranges::equal(read.notes, written.notes, [&](const Note& a, const Note& b) {
    return std::abs(a.onset_seconds - b.onset_seconds) < tolerance_seconds && a.pitch == b.pitch &&
           std::abs(a.length_seconds - b.length_seconds) < 2 * tolerance_seconds && a.velocity == b.velocity;
  }));
  CHECK(read.drums.size() == written.drums.size());
  CHECK(read.pedal.size() == written.pedal.size());
}

/// Where a notation program puts this time.
int position_in_bar(const TempoMap& map, double seconds) {
  const TempoChange& tempo =
      std::ranges::upper_bound(map.tempi, seconds + 1e-5, {}, &TempoChange::seconds)[-1];
  const double quarters = tempo.quarters + (seconds - tempo.seconds) / tempo.seconds_per_quarter;
  if (std::abs(quarters - std::round(quarters)) > 1e-3) return 0;
  const MetreChange& metre =
      std::ranges::upper_bound(map.metres, std::round(quarters), {}, &MetreChange::quarters)[-1];
  return static_cast<int>(std::lround(quarters - metre.quarters) % metre.numerator) + 1;
}

std::string metres_for(const Beats& beats) {
  std::string text;
  for (const MetreChange& metre : read_midi(write_midi({}, beats)).tempo_map.metres)
    text += std::to_string(metre.numerator) + "/4@" + std::to_string(std::lround(metre.quarters)) + ' ';
  return text;
}

}  // namespace

TEST_CASE("beats read back unchanged from every format, wherever in time they are shifted") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    Beats beats = random_beats(random, seed % 4 != 0);
    for (const double shift : {0.0, random.uniform(0, 30'000)}) {
      for (Beat& beat : beats) beat.seconds += shift;
      for (const BeatFormatInfo& info : kBeatFormats) {
        CAPTURE(seed);
        CAPTURE(info.name);
        const Document document = read_one("a" + std::string(info.ending), write_beats(beats, info.format));
        REQUIRE(document.annotations.size() == 1);
        CHECK(document.annotations[0].beats == beats);
        CHECK(document.problems.empty());
      }
    }
  }
}

TEST_CASE("beats that could pass for counts or labels read back too") {
  const Beats cases[] = {{{1, 1}, {2, 2}, {3, 3}, {4, 1}},
                         {{0, 0}, {1, 0}, {2, 0}},
                         {{1.1, 1}, {1.2, 2}, {2.1, 1}},
                         {{0.5, 3}},
                         {{0.5, 0}, {1, 0}, {1.5, 1}, {2, 2}},
                         {{0.5, 1}, {1.5, 1}, {2.5, 1}},
                         {{1, 2}, {2, 3}, {3, 4}}};
  for (const Beats& beats : cases) {
    for (const BeatFormatInfo& info : kBeatFormats) {
      CAPTURE(info.name);
      CHECK(beats_in(write_beats(beats, info.format), "a" + std::string(info.ending)) == spell(beats));
    }
  }
}

TEST_CASE("MIDI reads back, and shifting its time shifts its notes") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    Sequence sequence = random_sequence(random);
    check_same_notes(read_midi(write_midi(sequence)), sequence, 0.00014);
    // Longer than one delta time can say.
    for (Note& note : sequence.notes) note.onset_seconds += 80'000;
    check_same_notes(read_midi(write_midi(sequence)), sequence, 0.00014);
  }
}

TEST_CASE("with beats as its tempo map, MIDI keeps its times and has its bar lines on the downbeats") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Sequence sequence = random_sequence(random);
    const Beats beats = random_beats(random, true);
    const Sequence read = read_midi(write_midi(sequence, beats));
    check_same_notes(read, sequence, 0.002);
    const auto downbeat = std::ranges::find(beats, 1, &Beat::position);
    CHECK(std::all_of(downbeat, beats.end(), [&](const Beat& beat) {
      return position_in_bar(read.tempo_map, beat.seconds) == beat.position;
    }));
  }
}

TEST_CASE("an upbeat follows rests, or is a short bar where there is no time for them") {
  CHECK(metres_for({{1, 3}, {1.5, 1}, {2, 2}, {2.5, 3}, {3, 1}}) == "3/4@0 ");
  CHECK(metres_for({{0, 3}, {0.5, 1}, {1, 2}, {1.5, 3}, {2, 1}}) == "1/4@0 3/4@1 ");
  CHECK(metres_for({{0, 0}, {0.5, 0}, {1, 0}, {1.5, 0}, {2, 0}}) == "4/4@0 ");
}

TEST_CASE("doubled beats and long pauses leave the notes' times alone") {
  Random random(1);
  const Sequence sequence = random_sequence(random);
  check_same_notes(read_midi(write_midi(sequence, {{-1, 2}, {1, 1}, {1, 2}, {0.9, 3}, {2, 1}, {50, 2}})),
                   sequence, 0.005);
}
