// Random variations of an annotated excerpt: other playings of it that would have the same beats.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/base/music.hpp"
#include "core/base/random.hpp"
#include "core/base/statistics.hpp"
#include "core/learned/bars.hpp"
#include "core/learned/chords.hpp"
#include "core/learned/levels.hpp"

namespace agogic::training {

inline constexpr int kUnknownPosition = 0;

struct Excerpt {
  Sequence sequence;
  Beats beats;  ///< At least two.
};

/// The changes that would mislead the network about which metrical level composers choose. It is told of them
/// in training, and so learns that choice from unchanged music only. When tracking, all are 0.
struct Hints {
  float faster_level = 0;
  float slower_level = 0;
  float slowed = 0;  ///< Three times the logarithm of the factor on all times.
};

inline bool chance(Random& random, double probability) { return random.uniform() < probability; }

/// Moves everything by the piecewise linear map that takes each of `from` to the same one of `to`.
inline void retime(Excerpt& excerpt, const std::vector<double>& from, const std::vector<double>& to) {
  const auto moved = [&](double seconds) {
    const auto next = std::upper_bound(from.begin() + 1, from.end() - 1, seconds) - from.begin();
    return std::lerp(to[next - 1], to[next], (seconds - from[next - 1]) / (from[next] - from[next - 1]));
  };
  for (Note& note : excerpt.sequence.notes) {
    const double onset = moved(note.onset_seconds);
    note.length_seconds = moved(note.onset_seconds + note.length_seconds) - onset;
    note.sounding_seconds = moved(note.onset_seconds + note.sounding_seconds) - onset;
    note.onset_seconds = onset;
  }
  for (PedalSpan& span : excerpt.sequence.pedal) span = {moved(span.down_seconds), moved(span.up_seconds)};
  for (Beat& beat : excerpt.beats) beat.seconds = moved(beat.seconds);
}

/// Scales the tempo, and adds drift, unevenness, slowing towards phrase ends and a rare pause.
/// A `rubato` of 1 is about that of Romantic playing.
inline void vary_tempo(Excerpt& excerpt, double scale, double rubato, Random& random) {
  constexpr int kSteps = 2;  // In a beat.
  const Beats& beats = excerpt.beats;
  std::vector<double> from{beats.front().seconds};
  std::vector<double> to{0};
  double drift = 0;
  double slowing = 0;
  for (std::size_t index = 1; index < beats.size(); ++index) {
    const double period = beats[index].seconds - beats[index - 1].seconds;
    const bool ends_bar = beats[index].position == 1;
    if (beats[index - 1].position == 1) slowing = chance(random, 0.2) ? random.uniform(0, 0.25) * period : 0;
    double slowed = 0;
    for (int step = 1; step <= kSteps; ++step) {
      drift = drift * std::exp(-period / kSteps / 4) + 0.09 * std::sqrt(period / kSteps) * random.normal();
      slowed = slowing * (beats[index - 1].position - 1 + 1.0 * step / kSteps) / 2;
      const bool lingers = step == kSteps && chance(random, ends_bar ? 0.15 : 0.02);
      const double change =
          drift + std::min(slowed, 0.5) + 0.05 * random.normal() + (lingers ? random.uniform(0, 0.5) : 0);
      from.push_back(from.back() + period / kSteps);
      to.push_back(to.back() + period / kSteps * scale * std::exp(rubato * change));
    }
  }
  retime(excerpt, from, to);
}

/// Lengthens the first half of each beat, which turns even notes into a lilt or dotted rhythm.
inline void swing(Excerpt& excerpt, double first_share) {
  std::vector<double> from{excerpt.beats.front().seconds};
  std::vector<double> to = from;
  for (std::size_t index = 1; index < excerpt.beats.size(); ++index) {
    const double start = excerpt.beats[index - 1].seconds;
    const double end = excerpt.beats[index].seconds;
    from.insert(from.end(), {std::midpoint(start, end), end});
    to.insert(to.end(), {std::lerp(start, end, first_share), end});
  }
  retime(excerpt, from, to);
}

/// Cuts the same beat out of every bar of four, which leaves music in three.
inline void shorten_bars(Excerpt& excerpt, int cut_position) {
  constexpr double kEarlySeconds = 0.04;  // A note this far ahead of a beat still belongs to it.
  const Beats& beats = excerpt.beats;
  Beats kept;
  std::vector<double> to{beats.front().seconds};
  for (std::size_t index = 0; index + 1 < beats.size(); ++index) {
    const std::size_t last = index + 4 - std::clamp(beats[index].position, 1, 4);
    const bool in_four =
        last + 1 < beats.size() && beats[last].position == 4 && beats[last + 1].position == 1;
    const bool cut = in_four && beats[index].position == cut_position;
    to.push_back(to.back() + (cut ? 0 : beats[index + 1].seconds - beats[index].seconds));
    if (!cut) {
      kept.push_back(
          {beats[index].seconds, beats[index].position - (in_four && beats[index].position > cut_position)});
      continue;
    }
    std::erase_if(excerpt.sequence.notes, [&](const Note& note) {
      const double seconds = note.onset_seconds + kEarlySeconds;
      return seconds >= beats[index].seconds && seconds < beats[index + 1].seconds;
    });
  }
  kept.push_back(beats.back());
  const std::vector<double> from = times_of(beats);
  excerpt.beats = kept;
  retime(excerpt, from, to);
}

/// Cuts out the last third of each beat, or the last quarter: triplets become pairs, fours become triplets.
inline void shorten_beats(Excerpt& excerpt, int parts) {
  const double kept_share = 1 - 1.0 / parts;
  const double early_share = 0.3 / parts;
  std::vector<double> from{excerpt.beats.front().seconds};
  std::vector<double> to = from;
  for (std::size_t index = 1; index < excerpt.beats.size(); ++index) {
    const double start = excerpt.beats[index - 1].seconds;
    const double period = excerpt.beats[index].seconds - start;
    std::erase_if(excerpt.sequence.notes, [&](const Note& note) {
      const double share = (note.onset_seconds - start) / period + early_share;
      return share >= kept_share && share < 1;
    });
    from.insert(from.end(), {start + (kept_share - early_share) * period, start + (1 - early_share) * period,
                             start + period});
    const double cut = to.back() + (kept_share - early_share) * period;
    to.insert(to.end(), {cut, cut, cut + early_share * period});
  }
  retime(excerpt, from, to);
}

/// Counts every `size`th beat of each bar. Where that leaves one beat in a bar, two bars become one.
/// Returns false, and changes nothing, if the bars do not divide so.
inline bool group_beats(Excerpt& excerpt, int size) {
  const int bar = learned::commonest_bar(excerpt.beats);
  if (bar % size != 0) return false;
  Beats beats = learned::at_level(excerpt.beats, size == 2 ? BeatLevel::kHalf : BeatLevel::kThird, {});
  if (beats.size() < 4) return false;
  // Which of two bars comes first is not known.
  if (bar == size)
    for (Beat& beat : beats) beat.position = kUnknownPosition;
  excerpt.beats = beats;
  return true;
}

/// Rewrites the music in longer or shorter note values, as another piece that a composer might have written.
/// Returns the factor by which to scale its times, which leaves the beat at about its old period.
inline double change_level(Excerpt& excerpt, Hints& hints, Random& random) {
  const std::vector<double> times = times_of(excerpt.beats);
  const double period = median(differences(times));
  BeatEvidence onsets;
  for (const learned::Chord& chord : learned::chords_of(excerpt.sequence)) onsets.push_back({chord.seconds});
  const double gap = (onsets.back().seconds - onsets.front().seconds) / onsets.size();
  if (period / gap > random.uniform(2.5, 4.5)) {
    const BeatLevel faster = learned::natural_levels(excerpt.beats, onsets).back();
    excerpt.beats = learned::at_level(excerpt.beats, faster, onsets);
    const int parts = faster == BeatLevel::kTriple ? 3 : 2;
    // Each old beat of three parts, or each two of two, makes a bar.
    const int bar = parts == 3 ? 3 : learned::commonest_bar(excerpt.beats) == 6 ? 6 : 4;
    for (Beat& beat : excerpt.beats) beat.position = beat.position > 0 ? (beat.position - 1) % bar + 1 : 0;
    hints.faster_level = parts - 1;
    return std::clamp(period, 0.35, 0.9) * parts / period;
  }
  for (const int size : {3, 2}) {
    if (!group_beats(excerpt, size)) continue;
    hints.slower_level = size - 1;
    return std::max(std::pow(size, -random.uniform(0.3, 0.9)), 0.11 / gap);
  }
  return 1;
}

/// Moves the hands apart or together, or turns the upper one upside down: new figures on the same rhythm.
inline void vary_pitches(Excerpt& excerpt, Random& random) {
  std::vector<double> pitches;
  for (const Note& note : excerpt.sequence.notes) pitches.push_back(note.pitch);
  if (pitches.empty()) return;
  const int split = static_cast<int>(quantile(pitches, random.uniform(0.25, 0.6)));
  const int ceiling = static_cast<int>(quantile(pitches, 0.95));
  const double kind = random.uniform();
  const int octave = chance(random, 0.6) ? 12 : -12;
  for (Note& note : excerpt.sequence.notes) {
    int pitch = note.pitch;
    if (kind < 0.12 && pitch > split) pitch = split + 1 + ceiling - pitch;
    if (kind > 0.12 && kind < 0.2) pitch = 2 * split + 4 - pitch;
    if (kind > 0.2 && kind < 0.35 && pitch > split) pitch += octave;
    if (kind > 0.35 && kind < 0.5 && chance(random, 0.15)) pitch += static_cast<int>(random.below(9)) - 4;
    note.pitch = static_cast<std::uint8_t>(std::clamp(pitch, 12, 120));
  }
  if (!chance(random, 0.12)) return;
  // Doubles the top or the bottom in octaves.
  const std::vector<Note> single = excerpt.sequence.notes;
  for (Note note : single) {
    if ((note.pitch > split) != (octave > 0)) continue;
    note.pitch = static_cast<std::uint8_t>(note.pitch + octave);
    excerpt.sequence.notes.push_back(note);
  }
  std::ranges::stable_sort(excerpt.sequence.notes, {}, &Note::onset_seconds);
}

/// Makes onsets, lengths and velocities less exact; a `looseness` of 1 is about that of a pianist.
inline void vary_touch(Excerpt& excerpt, double looseness, Random& random) {
  const double articulation = std::exp(0.2 * random.normal());
  const double contrast = random.uniform(0.6, 1.3);
  const double level = 64 + 8 * random.normal();
  const int transposition = static_cast<int>(random.below(13)) - 6;
  double written = -1;
  double chord_delay = 0;
  for (Note& note : excerpt.sequence.notes) {
    if (note.onset_seconds - written > 0.02) chord_delay = 0.008 * random.normal();
    written = note.onset_seconds;
    note.onset_seconds += looseness * (chord_delay + 0.008 * random.normal());
    note.length_seconds *= articulation * std::exp(looseness * (0.35 * random.normal() - 0.15));
    note.sounding_seconds = std::max(note.sounding_seconds, note.length_seconds);
    const double velocity = level + contrast * (note.velocity - 64) + 7 * looseness * random.normal();
    note.velocity = static_cast<std::uint8_t>(std::clamp(velocity, 1.0, 127.0));
    note.pitch = static_cast<std::uint8_t>(std::clamp(note.pitch + transposition, 0, 127));
  }
}

/// Takes away what many files lack: dynamics, lengths, the pedal, some notes or a whole hand.
inline void impoverish(Excerpt& excerpt, Random& random) {
  std::vector<Note>& notes = excerpt.sequence.notes;
  if (chance(random, 0.3)) {
    const double share = random.uniform(0, 0.2);
    std::erase_if(notes, [&](const Note&) { return chance(random, share); });
  }
  if (chance(random, 0.06)) {
    const double split = random.uniform(55, 70);
    const bool keep_high = chance(random, 0.6);
    std::erase_if(notes, [&](const Note& note) { return (note.pitch > split) != keep_high; });
  }
  if (chance(random, 0.12)) {
    const auto velocity = static_cast<std::uint8_t>(50 + random.below(78));
    for (Note& note : notes) note.velocity = velocity;
  }
  const bool no_lengths = chance(random, 0.08);
  const double length = chance(random, 0.5) ? 0 : random.uniform(0, 0.3);
  if (no_lengths)
    for (Note& note : notes) note.length_seconds = length;
  if (no_lengths || chance(random, 0.2)) {
    excerpt.sequence.pedal.clear();
    for (Note& note : notes) note.sounding_seconds = note.length_seconds;
  }
}

/// `mechanical` says that the excerpt comes from a score or a sequencer, not from a pianist.
inline Hints augment(Excerpt& excerpt, bool mechanical, Random& random) {
  Hints hints;
  double scale = chance(random, 0.25) ? change_level(excerpt, hints, random) : 1;
  if (chance(random, 0.4)) scale *= std::exp(0.22 * random.normal());
  hints.slowed = 3 * std::log(scale);
  if (chance(random, 0.15)) shorten_bars(excerpt, chance(random, 0.5) ? 2 : 4);
  const double division = random.uniform();
  if (division < 0.04)
    swing(excerpt, chance(random, 0.7) ? 2.0 / 3 : 0.75);
  else if (division < 0.12)
    shorten_beats(excerpt, 4);
  const bool humanise = chance(random, mechanical ? 0.8 : 0.4);
  const double amount = humanise ? random.uniform(0.1, mechanical ? 1.3 : 0.6) : 0;
  vary_tempo(excerpt, scale * std::exp(0.11 * random.normal()), amount, random);
  vary_pitches(excerpt, random);
  vary_touch(excerpt, std::min(amount, 1.0), random);
  impoverish(excerpt, random);
  std::ranges::stable_sort(excerpt.sequence.notes, {}, &Note::onset_seconds);
  return hints;
}

}  // namespace agogic::training
