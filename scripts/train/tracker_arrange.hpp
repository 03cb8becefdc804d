// Arrangements that stand in for music that the training works lack. A network that has heard no waltz counts
// one a beat to the bar, and one that has heard no drums takes a snare for an off-beat.
#pragma once

#include <array>
#include <span>

#include "tracker_augment.hpp"

namespace agogic::training {

/// The notes that belong to the time from one beat to a later one.
inline std::span<const Note> notes_between(const std::vector<Note>& notes, double from_seconds,
                                           double to_seconds) {
  const auto from = [&](double seconds) {
    return std::ranges::lower_bound(notes, seconds - 0.04, {}, &Note::onset_seconds);
  };
  return {from(from_seconds), from(to_seconds)};
}

/// A bass note and a chord above it, from the pitch classes with which a bar begins.
inline std::vector<int> harmony_of(std::span<const Note> bar) {
  const int lowest =
      std::ranges::min(bar.first(std::min<std::size_t>(bar.size(), 5)), {}, &Note::pitch).pitch;
  std::vector<int> pitches{36 + (lowest + 10) % 12 + 2};
  for (const Note& note : bar) {
    const int pitch = 53 + (note.pitch + 7) % 12;
    if (pitches.size() < 4 && std::ranges::count(pitches, pitch) == 0) pitches.push_back(pitch);
  }
  return pitches;
}

/// Keeps the tune's notes on beats and some between, over a bass on each downbeat and chords on the other
/// beats. Returns false if the excerpt cannot be put in three.
inline bool arrange_as_dance(Excerpt& excerpt, Random& random) {
  shorten_bars(excerpt, chance(random, 0.5) ? 2 : 4);
  if (learned::commonest_bar(excerpt.beats) != 3) return false;
  const Beats& beats = excerpt.beats;
  const double busy = random.uniform(-0.2, 1);
  const double legato = random.uniform(0.35, 1);
  const double late_share = chance(random, 0.3) ? 0.75 : 0.5;
  Sequence dance;
  std::vector<int> harmony;
  const auto add = [&](double onset, double length, int pitch, int velocity) {
    dance.notes.push_back(
        {onset, length, length, static_cast<std::uint8_t>(pitch), static_cast<std::uint8_t>(velocity)});
  };
  for (std::size_t index = 0; index + 3 < beats.size(); ++index) {
    const double start = beats[index].seconds;
    const double period = beats[index + 1].seconds - start;
    const bool downbeat = beats[index].position == 1;
    const auto bar = notes_between(excerpt.sequence.notes, start, beats[index + 3].seconds);
    if (bar.empty()) continue;
    if (downbeat || harmony.empty()) harmony = harmony_of(bar);
    if (downbeat) add(start, period * legato * 1.2, harmony.front(), 62);
    if (downbeat) dance.pedal.push_back({start + 0.3 * period, start + 3 * legato * period});
    if (!downbeat && chance(random, 0.9))
      for (const int pitch : std::span(harmony).subspan(1)) add(start, period * legato * 0.8, pitch, 50);
    for (const int half : {0, 1}) {
      const auto tune =
          notes_between(excerpt.sequence.notes, start + half * period / 2, start + (half + 1) * period / 2);
      if (tune.empty() || !chance(random, half == 1 ? busy : downbeat ? 0.95 : 0.7)) continue;
      const Note top = std::ranges::max(tune, {}, &Note::pitch);
      add(start + half * late_share * period, std::max(top.length_seconds, period * (half == 1 ? 0.4 : 0.8)),
          top.pitch < 62 ? top.pitch + 12 : top.pitch, 55 + top.velocity / 3);
    }
  }
  excerpt.sequence = dance;
  const double period = median(differences(times_of(beats)));
  vary_tempo(excerpt, 0.44 * std::exp(0.27 * random.normal()) / period, random.uniform(0, 1.3), random);
  vary_touch(excerpt, random.uniform(), random);
  impoverish(excerpt, random);
  std::ranges::stable_sort(excerpt.sequence.notes, {}, &Note::onset_seconds);
  return true;
}

/// A backbeat on General MIDI's bass drum, snare and hi-hat, which now and then plays alone.
inline void add_drums(Excerpt& excerpt, Random& random) {
  constexpr int kSixteenths = 4;  // In a beat.
  std::array<bool, 4 * kSixteenths> kicks{true};
  for (std::size_t step = 1; step < kicks.size(); ++step)
    kicks[step] = chance(random, step == 8 ? 0.8 : step % 2 == 0 ? 0.15 : 0.03);
  const int hat_steps = std::array{1, 2, 2, 2, 4}[random.below(5)];
  const double looseness = chance(random, 0.4) ? 0 : random.uniform();
  const double hat_velocity = random.uniform(50, 110);
  std::vector<Note>& drums = excerpt.sequence.drums;
  for (std::size_t index = 0; index + 1 < excerpt.beats.size(); ++index) {
    const Beat& beat = excerpt.beats[index];
    for (int step = 0; step < kSixteenths && beat.position > 0; ++step) {
      const double seconds =
          std::lerp(beat.seconds, excerpt.beats[index + 1].seconds, 1.0 * step / kSixteenths);
      const auto hit = [&](std::uint8_t instrument, double velocity) {
        drums.push_back({seconds + 0.01 * looseness * random.normal(), 0, 0, instrument,
                         static_cast<std::uint8_t>(velocity + looseness * random.uniform(-15, 15))});
      };
      if (kicks[(beat.position - 1) % 4 * kSixteenths + step]) hit(36, 100);
      if (step == 0 && beat.position % 2 == 0) hit(38, 100);
      if (step % hat_steps == 0) hit(42, hat_velocity);
    }
  }
  std::ranges::stable_sort(drums, {}, &Note::onset_seconds);
  if (chance(random, 0.15)) {
    excerpt.sequence.notes.clear();
    excerpt.sequence.pedal.clear();
  }
  if (chance(random, 0.2))
    std::erase_if(excerpt.sequence.notes, [](const Note& note) { return note.length_seconds < 0.7; });
}

}  // namespace agogic::training
