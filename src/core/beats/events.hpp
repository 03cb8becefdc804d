// Rhythmic events: the chords and single notes on which the trackers place beats (Dixon 2001).
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/music.hpp"

namespace agogic {

/// Notes that begin within this time of an event's first note belong to it.
inline constexpr double kEventWidthSeconds = 0.07;

/// Drums add to an event's count and loudness, and to nothing else.
struct Event {
  double seconds = 0;             ///< The mean onset.
  double first_seconds = 0;       ///< The first onset.
  float length_seconds = 0;       ///< Of the longest note, while its key is down.
  float bass_length_seconds = 0;  ///< Of the lowest note.
  int note_count = 0;
  int summed_velocity = 0;
  std::uint16_t pitch_classes = 0;  ///< Bit 0 is C. 0 where only drums sound; the pitches then mean nothing.
  std::uint8_t lowest_pitch = 127;
  std::uint8_t highest_pitch = 0;
  std::uint8_t highest_velocity = 0;
  bool pedalled = false;  ///< The sustain pedal goes down before the next event.
};

/// In time order.
std::vector<Event> find_events(const Sequence& sequence);

std::vector<double> event_times(const std::vector<Event>& events);

/// The comparison paper's naive baseline: every event is a beat.
Beats naive_beats(const std::vector<Event>& events);

}  // namespace agogic
