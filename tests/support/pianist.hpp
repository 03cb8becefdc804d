// Made-up music, and things that pianists do to it, for the tests of alignment and the grid.
#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <tuple>

#include "core/base/music.hpp"
#include "core/base/random.hpp"

namespace agogic::pianist {

inline constexpr double kBeatSeconds = 0.5;

/// Notes with their true beats.
struct Take {
  Sequence sequence;
  Beats beats;
};

inline void add_note(Take& take, double seconds, int pitch) {
  take.sequence.notes.push_back({seconds, 0.2, 0.2, static_cast<std::uint8_t>(pitch)});
}

inline void sort_notes(Take& take) {
  std::ranges::sort(take.sequence.notes, {},
                    [](const Note& note) { return std::pair(note.onset_seconds, note.pitch); });
}

/// A score in 4/4 at 120 a minute: a two-note chord on each beat, under a melody in quavers that never
/// recurs.
inline Take compose(int beats, std::uint64_t seed) {
  Random random(seed);
  Take score;
  score.sequence.tempo_map = {480, {TempoChange{}}, {MetreChange{}}};
  for (int beat = 0; beat < beats; ++beat) {
    const double seconds = beat * kBeatSeconds;
    score.beats.push_back({seconds, 1 + beat % 4});
    add_note(score, seconds, 36 + static_cast<int>(random.below(12)));
    add_note(score, seconds, 50 + static_cast<int>(random.below(12)));
    add_note(score, seconds, 64 + static_cast<int>(random.below(20)));
    add_note(score, seconds + kBeatSeconds / 2, 64 + static_cast<int>(random.below(20)));
  }
  return score;
}

/// A score made of passages of another, each given by its first beat and the one after its last.
inline Take splice(const Take& score, std::initializer_list<std::pair<int, int>> passages) {
  Take spliced;
  spliced.sequence.tempo_map = score.sequence.tempo_map;
  for (const auto& [first, end] : passages) {
    const double shift = (static_cast<int>(spliced.beats.size()) - first) * kBeatSeconds;
    for (const Note& note : score.sequence.notes)
      if (note.onset_seconds >= first * kBeatSeconds && note.onset_seconds < end * kBeatSeconds)
        add_note(spliced, note.onset_seconds + shift, note.pitch);
    for (int beat = first; beat < end; ++beat)
      spliced.beats.push_back({score.beats[beat].seconds + shift, score.beats[beat].position});
  }
  return spliced;
}

struct Manner {
  std::uint64_t seed = 1;
  double lead_in_seconds = 1;
  double slowness = 1.2;
  int transposition = 0;
  double spread_seconds = 0.008;  ///< The standard deviation of a note about its beat.
  double slips = 0;               ///< The chance, for each, that a note is wrong, missing or has a neighbour.
};

/// With a rubato of 30 % either way.
inline Take play(const Take& score, const Manner& manner = {}) {
  Random random(manner.seed, {1});
  const double phase = random.uniform(0, 6);
  const auto warp = [&](double seconds) {
    return manner.lead_in_seconds +
           manner.slowness * (seconds + 0.3 * (std::sin(seconds + phase) - std::sin(phase)));
  };
  Take take;
  take.sequence.tempo_map = {480, {TempoChange{}}, {}};
  for (const Beat& beat : score.beats) take.beats.push_back({warp(beat.seconds), beat.position});
  for (const Note& note : score.sequence.notes) {
    const double seconds = warp(note.onset_seconds) + manner.spread_seconds * random.normal();
    const int pitch = note.pitch + manner.transposition;
    if (random.uniform() >= manner.slips)
      add_note(take, seconds, pitch + (random.uniform() < manner.slips ? 1 : 0));
    if (random.uniform() < manner.slips) add_note(take, seconds + 0.01, pitch - 2);
  }
  sort_notes(take);
  return take;
}

/// As a MIDI file without annotation.
inline Performance file_of(const std::string& path, const Take& take) {
  return {path, path.substr(0, path.rfind('.')), path, std::make_shared<const Sequence>(take.sequence)};
}

inline Performance annotated_file_of(const std::string& path, const Take& take) {
  Performance performance = file_of(path, take);
  performance.annotation_path = path + ".beats";
  performance.annotated = take.beats;
  return performance;
}

inline Performance beat_list_of(const std::string& path, const Beats& beats) {
  return {path, path.substr(0, path.rfind('.')), path, nullptr, path, beats};
}

/// How many of `count` cells from `first_cell` are not within `tolerance` seconds of the beats from
/// `first_beat`.
inline int misses(const std::vector<double>& cells, int first_cell, const Beats& beats, int first_beat,
                  int count, double tolerance = 0.04) {
  int missed = 0;
  for (int step = 0; step < count; ++step)
    missed += !(std::abs(cells.at(first_cell + step) - beats.at(first_beat + step).seconds) <= tolerance);
  return missed;
}

inline int misses(const std::vector<double>& cells, const Beats& beats, double tolerance = 0.04) {
  return misses(cells, 0, beats, 0, static_cast<int>(std::max(cells.size(), beats.size())), tolerance);
}

}  // namespace agogic::pianist
