#include "core/io/midi_reader.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/io/limits.hpp"
#include "core/io/midi_events.hpp"
#include "core/io/sustain.hpp"

namespace agogic {
namespace {

using midi::KeyEvent;

/// Turns ticks into seconds.
class Clock {
 public:
  explicit Clock(const midi::Events& events) {
    const bool smpte = events.division >= 0x8000;
    const int ticks = smpte ? events.division & 0xFF : events.division;
    if (ticks == 0)
      throw InputError("Has a resolution of 0 ticks, so its notes have no times. Export it again.");
    if (smpte) {
      const int frames = 256 - (events.division >> 8);
      const double frames_per_second = frames == 29 ? 30'000.0 / 1001 : frames;
      spans_.push_back({0, 0, 1 / (frames_per_second * ticks)});
      return;
    }
    map_.ticks_per_quarter = ticks;
    map_.tempi.emplace_back();
    spans_.push_back({0, 0, map_.tempi[0].seconds_per_quarter / ticks});
    for (const midi::TempoEvent& tempo : events.tempi) add_tempo(tempo);
    for (const midi::MetreEvent& metre : events.metres) add_metre(metre);
  }

  /// Quickest when asked in time order.
  double seconds_from_ticks(std::int64_t tick) {
    if (tick < spans_[current_].tick || (current_ + 1 < spans_.size() && tick >= spans_[current_ + 1].tick))
      current_ = std::ranges::upper_bound(spans_, tick, {}, &Span::tick) - spans_.begin() - 1;
    const Span& span = spans_[current_];
    return span.seconds + static_cast<double>(tick - span.tick) * span.seconds_per_tick;
  }

  const TempoMap& tempo_map() const { return map_; }

 private:
  struct Span {
    std::int64_t tick;
    double seconds;
    double seconds_per_tick;
  };

  double quarters_from_ticks(std::int64_t tick) const {
    return static_cast<double>(tick) / map_.ticks_per_quarter;
  }

  void add_tempo(const midi::TempoEvent& tempo) {
    const double seconds = seconds_from_ticks(tempo.tick);
    const double seconds_per_quarter = tempo.microseconds_per_quarter / 1e6;
    if (tempo.tick > spans_.back().tick) {
      spans_.emplace_back();
      map_.tempi.emplace_back();
    }
    spans_.back() = {tempo.tick, seconds, seconds_per_quarter / map_.ticks_per_quarter};
    map_.tempi.back() = {quarters_from_ticks(tempo.tick), seconds, seconds_per_quarter};
  }

  void add_metre(const midi::MetreEvent& metre) {
    const double quarters = quarters_from_ticks(metre.tick);
    if (!map_.metres.empty() && map_.metres.back().quarters == quarters) map_.metres.pop_back();
    map_.metres.push_back({quarters, metre.numerator, metre.denominator});
  }

  std::vector<Span> spans_;
  std::size_t current_ = 0;
  TempoMap map_;
};

/// Pairs each track's note-ons with its note-offs, first in, first out. A note that has no note-off ends when
/// its key is struck again, or with its track.
class NotePairer {
 public:
  NotePairer(Sequence& sequence, Clock& clock, std::size_t note_count) : sequence_(sequence), clock_(clock) {
    held_.reserve(note_count);
  }

  void add_track(const midi::Track& track) {
    count_missing_offs(track);
    for (const KeyEvent& event : track.keys) {
      const double seconds = clock_.seconds_from_ticks(event.tick);
      if (event.kind == KeyEvent::Kind::kOff)
        release(key_of(event), seconds);
      else if (event.kind == KeyEvent::Kind::kAllOff)
        release_channel(event.channel, seconds);
      else
        strike(event, seconds);
    }
    const double end_seconds = clock_.seconds_from_ticks(track.end_tick);
    for (int channel = 0; channel < midi::kChannels; ++channel) release_channel(channel, end_seconds);
  }

 private:
  static constexpr int kNone = -1;

  /// A link in one key's queue of notes that await their note-off.
  struct Held {
    std::vector<Note>* notes;
    std::uint32_t index;
    int next = kNone;

    Note& note() const { return (*notes)[index]; }
  };

  struct Key {
    int oldest = kNone;
    int newest = kNone;
    int missing_offs = 0;
  };

  Key& key_of(const KeyEvent& event) { return keys_[event.channel * midi::kKeys + event.key]; }

  /// Without this count, one lost note-off would lengthen every later note of its key.
  void count_missing_offs(const midi::Track& track) {
    for (const KeyEvent& event : track.keys) key_of(event).missing_offs = 0;
    for (const KeyEvent& event : track.keys) {
      int& missing = key_of(event).missing_offs;
      const int change = (event.kind <= KeyEvent::Kind::kDrumOn) - (event.kind == KeyEvent::Kind::kOff);
      missing = std::max(missing + change, 0);
    }
  }

  void strike(const KeyEvent& event, double seconds) {
    std::vector<Note>& notes = event.kind == KeyEvent::Kind::kDrumOn ? sequence_.drums : sequence_.notes;
    Key& key = key_of(event);
    (key.oldest == kNone ? key.oldest : held_[key.newest].next) = static_cast<int>(held_.size());
    key.newest = static_cast<int>(held_.size());
    held_.push_back({&notes, static_cast<std::uint32_t>(notes.size())});
    notes.push_back({seconds, 0, 0, event.key, event.velocity, event.channel});
    ++held_in_channel_[event.channel];
  }

  void release(Key& key, double seconds) {
    if (key.oldest == kNone) return;
    for (; key.missing_offs > 0 && next_strike(key, seconds) < seconds; --key.missing_offs)
      end_oldest(key, next_strike(key, seconds));
    end_oldest(key, seconds);
  }

  void release_channel(int channel, double seconds) {
    for (int pitch = 0; held_in_channel_[channel] > 0; ++pitch) {
      Key& key = keys_[channel * midi::kKeys + pitch];
      while (key.oldest != kNone) end_oldest(key, next_strike(key, seconds));
    }
  }

  /// The onset of the held note after the oldest.
  double next_strike(const Key& key, double otherwise) const {
    const int next = held_[key.oldest].next;
    return next == kNone ? otherwise : held_[next].note().onset_seconds;
  }

  void end_oldest(Key& key, double seconds) {
    Note& note = held_[key.oldest].note();
    note.length_seconds = std::max(std::min(seconds, limits::kDurationSeconds) - note.onset_seconds, 0.0);
    key.oldest = held_[key.oldest].next;
    --held_in_channel_[note.channel];
  }

  Sequence& sequence_;
  Clock& clock_;
  std::vector<Held> held_;
  std::vector<Key> keys_ = std::vector<Key>(midi::kChannels * midi::kKeys);
  std::array<int, midi::kChannels> held_in_channel_{};
};

/// A pedal that is never raised stays down to the end of the file.
ChannelPedals pedal_spans(const midi::Events& events, Clock& clock) {
  const double end_seconds = std::min(clock.seconds_from_ticks(events.end_tick), limits::kDurationSeconds);
  ChannelPedals pedals;
  std::array<bool, midi::kChannels> down{};
  for (const midi::PedalEvent& event : events.pedal) {
    if (event.down == down[event.channel]) continue;
    down[event.channel] = event.down;
    const double seconds = std::min(clock.seconds_from_ticks(event.tick), end_seconds);
    if (event.down)
      pedals[event.channel].push_back({seconds, end_seconds});
    else
      pedals[event.channel].back().up_seconds = seconds;
  }
  return pedals;
}

}  // namespace

Sequence read_midi(std::string_view bytes) {
  const midi::Events events = midi::parse_events(bytes);
  Clock clock(events);
  Sequence sequence{.tempo_map = clock.tempo_map(), .incomplete = events.incomplete};
  sequence.notes.reserve(events.note_count);
  NotePairer pairer(sequence, clock, events.note_count);
  for (const midi::Track& track : events.tracks) pairer.add_track(track);
  sort_and_sustain(sequence, pedal_spans(events, clock));
  if (!sequence.notes.empty()) limits::check_duration(sequence.notes.back().onset_seconds);
  if (!sequence.drums.empty()) limits::check_duration(sequence.drums.back().onset_seconds);
  return sequence;
}

}  // namespace agogic
