#include "core/learned/chords.hpp"

#include <algorithm>
#include <span>

namespace agogic::learned {
namespace {

// Wider than most chords are spread, and narrower than the steps of a fast scale.
constexpr double kChordSeconds = 0.045;
// Legato overlaps a note with the next by up to about this much.
constexpr double kLegatoSeconds = 0.08;

/// The instruments are General MIDI's: 35 and 36 are bass drums, 37 to 40 snares and claps.
Note pitched(Note drum) {
  const bool cymbal = drum.pitch > 40;
  drum.pitch = drum.pitch <= 36 ? 36 : cymbal ? 72 : 55;
  if (cymbal) drum.velocity = static_cast<std::uint8_t>(1 + drum.velocity * 2 / 3);
  drum.length_seconds = drum.sounding_seconds = cymbal ? 0.05 : 0.2;
  return drum;
}

std::vector<Note> notes_and_drums(const Sequence& sequence) {
  std::vector<Note> notes = sequence.notes;
  for (const Note& drum : sequence.drums) notes.push_back(pitched(drum));
  std::ranges::inplace_merge(notes, notes.end() - std::ssize(sequence.drums), {}, &Note::onset_seconds);
  return notes;
}

Chord chord_of(std::span<const Note> notes) {
  Chord chord{.size = static_cast<int>(notes.size()), .bass = notes.front(), .top = notes.front()};
  const double first = notes.front().onset_seconds;
  const float share = 1.0F / chord.size;
  double delay = 0;
  chord.spread_seconds = notes.back().onset_seconds - first;
  chord.shortest_seconds = notes.front().length_seconds;
  for (const Note& note : notes) {
    const auto length = static_cast<float>(note.length_seconds);
    delay += note.onset_seconds - first;
    if (note.pitch < chord.bass.pitch) chord.bass = note;
    if (note.pitch > chord.top.pitch) chord.top = note;
    chord.mean_pitch += share * note.pitch;
    chord.mean_velocity += share * note.velocity;
    chord.loudest = std::max<float>(chord.loudest, note.velocity);
    chord.longest_seconds = std::max(chord.longest_seconds, length);
    chord.shortest_seconds = std::min(chord.shortest_seconds, length);
    chord.pitches.set(note.pitch % 128);
    chord.chroma[note.pitch % 12] += (0.3F + std::min(length, 1.0F)) * (note.pitch < 55 ? 1.5F : 1.0F);
  }
  chord.seconds = first + delay / chord.size;
  return chord;
}

void note_held_keys(Chord& chord, const std::array<double, 128>& release_seconds) {
  for (int pitch = 0; pitch < 128; ++pitch) {
    const double remaining = release_seconds[pitch] - chord.seconds;
    if (remaining < -kLegatoSeconds) continue;
    if (remaining < kLegatoSeconds) {
      ++chord.released;
      continue;
    }
    ++chord.held;
    chord.lowest_held = std::min(chord.lowest_held, pitch);
    chord.highest_held = pitch;
  }
}

}  // namespace

std::vector<Chord> chords_of(const Sequence& sequence) {
  const std::vector<Note> notes = notes_and_drums(sequence);
  std::vector<Chord> chords;
  std::array<double, 128> release_seconds{};
  release_seconds.fill(-1);
  for (auto first = notes.begin(); first != notes.end();) {
    const auto last = std::find_if(first + 1, notes.end(), [&](const Note& note) {
      return note.onset_seconds - first->onset_seconds > kChordSeconds;
    });
    chords.push_back(chord_of({first, last}));
    note_held_keys(chords.back(), release_seconds);
    for (; first != last; ++first)
      release_seconds[first->pitch % 128] = first->onset_seconds + first->length_seconds;
  }
  return chords;
}

}  // namespace agogic::learned
