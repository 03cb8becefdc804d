// The byte level of a Standard MIDI File: chunks and events, still timed in ticks.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace agogic::midi {

inline constexpr int kChannels = 16;
inline constexpr int kKeys = 128;
inline constexpr int kDrumChannel = 9;
inline constexpr int kSustainController = 64;
inline constexpr int kDefaultMicrosecondsPerQuarter = 500'000;

inline constexpr const char* kLacksHeader =
    "Is not a MIDI file: it lacks the header \"MThd\". Export it again as a Standard MIDI File.";

struct KeyEvent {
  enum class Kind : std::uint8_t { kNoteOn, kDrumOn, kOff, kAllOff };
  std::int64_t tick = 0;
  Kind kind = Kind::kOff;
  std::uint8_t channel = 0;
  std::uint8_t key = 0;
  std::uint8_t velocity = 0;
};

struct PedalEvent {
  std::int64_t tick = 0;
  std::uint8_t channel = 0;
  bool down = false;
};

struct TempoEvent {
  std::int64_t tick = 0;
  std::uint32_t microseconds_per_quarter = kDefaultMicrosecondsPerQuarter;
};

struct MetreEvent {
  std::int64_t tick = 0;
  int numerator = 4;
  int denominator = 4;
};

struct Track {
  std::vector<KeyEvent> keys;
  std::int64_t end_tick = 0;
};

/// Every list is in time order. Pedal, tempo and metre act across tracks, so they are merged.
struct Events {
  std::uint16_t division = 0;  ///< As in the header: ticks a quarter, or SMPTE frames and ticks a frame.
  std::vector<Track> tracks;
  std::vector<PedalEvent> pedal;
  std::vector<TempoEvent> tempi;
  std::vector<MetreEvent> metres;
  std::size_t note_count = 0;
  std::int64_t end_tick = 0;
  bool incomplete = false;
};

/// Whether a MIDI header stands at the start, or just behind a wrapper's own.
bool has_header(std::string_view bytes);

/// Throws InputError if there is no header, or too many notes.
Events parse_events(std::string_view bytes);

}  // namespace agogic::midi
