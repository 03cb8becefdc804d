#include "core/io/midi_writer.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/io/midi_events.hpp"

namespace agogic {
namespace {

/// Fine enough for 0.13 ms at 120 bpm, and coarse enough that 5,000 beats stay under the ten million ticks
/// that pretty_midi accepts.
constexpr int kTicksPerQuarter = 1920;
constexpr std::int64_t kLongestQuarterMicroseconds = 0xFFFFFF;
constexpr std::int64_t kShortestQuarterMicroseconds = 1000;
constexpr int kUsualBeatsInBar = 4;
constexpr int kMostBeatsInBar = 64;

struct Quarter {
  std::int64_t microseconds = 0;
  bool downbeat = false;
};

/// The start of each quarter note, the first at 0. The last tempo goes on past the end.
using Quarters = std::vector<Quarter>;

std::string big_endian(std::uint32_t value, int bytes) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(value >> (8 * bytes));
  return text;
}

class Track {
 public:
  /// At one tick, events go by `rank`, and then in the order of adding.
  void add(std::int64_t tick, int rank, std::string bytes) {
    events_.push_back({tick, rank, std::move(bytes)});
  }

  std::string chunk() {
    constexpr std::int64_t kLongestDelta = 0x0FFFFFFF;
    std::ranges::stable_sort(events_, {},
                             [](const Event& event) { return std::pair(event.tick, event.rank); });
    std::string body;
    std::int64_t tick = 0;
    for (const Event& event : events_) {
      for (; event.tick - tick > kLongestDelta; tick += kLongestDelta)
        body += variable_length(kLongestDelta) + big_endian(0xFF0100, 3);  // Empty text.
      body += variable_length(event.tick - tick) + event.bytes;
      tick = event.tick;
    }
    body += big_endian(0x00FF2F00, 4);
    return "MTrk" + big_endian(body.size(), 4) + body;
  }

 private:
  struct Event {
    std::int64_t tick;
    int rank;
    std::string bytes;
  };

  static std::string variable_length(std::int64_t value) {
    std::string bytes(1, static_cast<char>(value & 0x7F));
    while ((value >>= 7) > 0) bytes.insert(bytes.begin(), static_cast<char>(value | 0x80));
    return bytes;
  }

  std::vector<Event> events_;
};

/// Adds quarters of equal length from the last one up to `end`.
void extend(Quarters& quarters, const Quarter& end, std::int64_t count) {
  const std::int64_t start = quarters.back().microseconds;
  for (std::int64_t i = 1; i < count; ++i)
    quarters.push_back({start + (end.microseconds - start) * i / count});
  quarters.push_back(end);
}

/// How many rests before the first beat make whole bars of the first metre, at about the first tempo.
std::int64_t rests_before(const Quarters& beats) {
  const auto first = std::ranges::find(beats, true, &Quarter::downbeat);
  const auto second = std::find_if(first + 1, beats.end(), [](const Quarter& beat) { return beat.downbeat; });
  const std::int64_t bar =
      second == beats.end() ? kUsualBeatsInBar : std::min<std::int64_t>(second - first, kMostBeatsInBar);
  const std::int64_t upbeats = first - beats.begin();
  const std::int64_t interval =
      std::clamp<std::int64_t>(beats[1].microseconds - beats[0].microseconds, 200'000, 2'000'000);
  const std::int64_t bars =
      std::max(upbeats / bar + 1, (beats[0].microseconds / interval + upbeats + bar / 2) / bar);
  return std::min(bars * bar - upbeats, beats[0].microseconds);
}

Quarters quarters_from_beats(const Beats& beats) {
  Quarters usable;
  for (const Beat& beat : beats) {
    const std::int64_t microseconds = std::llround(beat.seconds * 1e6);
    if (microseconds >= (usable.empty() ? 0 : usable.back().microseconds + kShortestQuarterMicroseconds))
      usable.push_back({microseconds, beat.position == 1});
  }
  if (usable.empty()) usable.push_back({0, true});
  if (usable.size() == 1) usable.push_back({usable[0].microseconds + midi::kDefaultMicrosecondsPerQuarter});
  if (std::ranges::none_of(usable, &Quarter::downbeat))
    for (std::size_t i = 0; i < usable.size(); i += kUsualBeatsInBar) usable[i].downbeat = true;

  Quarters quarters{{0, true}};
  if (usable[0].microseconds > 0) extend(quarters, usable[0], rests_before(usable));
  // A pause too long for one tempo event takes several quarters.
  for (std::size_t i = 1; i < usable.size(); ++i)
    extend(quarters, usable[i],
           1 + (usable[i].microseconds - usable[i - 1].microseconds) / kLongestQuarterMicroseconds);
  return quarters;
}

std::int64_t ticks_from_seconds(const Quarters& quarters, double seconds) {
  const double microseconds = std::max(seconds, 0.0) * 1e6;
  const auto next = std::upper_bound(
      quarters.begin() + 1, quarters.end() - 1, microseconds,
      [](double time, const Quarter& quarter) { return time < static_cast<double>(quarter.microseconds); });
  const Quarter& last = next[-1];
  const double share = (microseconds - static_cast<double>(last.microseconds)) /
                       static_cast<double>(next->microseconds - last.microseconds);
  return std::int64_t{kTicksPerQuarter} * (next - quarters.begin() - 1) +
         std::llround(share * kTicksPerQuarter);
}

void add_tempi(Track& track, const Quarters& quarters) {
  std::int64_t tempo = 0;
  for (std::size_t i = 0; i + 1 < quarters.size(); ++i) {
    const std::int64_t length = quarters[i + 1].microseconds - quarters[i].microseconds;
    if (length != tempo)
      track.add(std::int64_t{kTicksPerQuarter} * i, 1, "\xFF\x51\x03" + big_endian(length, 3));
    tempo = length;
  }
}

void add_metres(Track& track, const Quarters& quarters) {
  int metre = 0;
  for (std::size_t start = 0; start < quarters.size();) {
    std::size_t end = start + 1;
    while (end < quarters.size() && !quarters[end].downbeat && end - start < kMostBeatsInBar) ++end;
    int beats = static_cast<int>(end - start);
    if (end == quarters.size())
      beats = std::max(beats, metre == 0 ? kUsualBeatsInBar : metre);  // The last bar is unfinished.
    if (beats != metre)
      track.add(std::int64_t{kTicksPerQuarter} * start, 0,
                "\xFF\x58\x04" + big_endian(beats, 1) + "\x02\x18\x08");
    metre = beats;
    start = end;
  }
}

Track note_track(const Sequence& sequence, const Quarters& quarters) {
  enum Rank : int { kRelease, kPedal, kStrike, kReleaseAtOnce };
  Track track;
  const auto add = [&](std::int64_t tick, Rank rank, int status, int first, int second) {
    track.add(tick, rank, big_endian(status << 16 | (first & 0x7F) << 8 | second, 3));
  };
  const auto add_note = [&](const Note& note, int channel) {
    const std::int64_t on = ticks_from_seconds(quarters, note.onset_seconds);
    const std::int64_t off =
        std::max(on, ticks_from_seconds(quarters, note.onset_seconds + note.length_seconds));
    add(on, kStrike, 0x90 | channel, note.pitch, std::clamp<int>(note.velocity, 1, 127));
    add(off, off == on ? kReleaseAtOnce : kRelease, 0x80 | channel, note.pitch, 64);
  };
  std::set<int> channels;
  for (const Note& note : sequence.notes)
    add_note(note, *channels.insert(note.channel == midi::kDrumChannel ? 0 : note.channel & 0x0F).first);
  for (const Note& drum : sequence.drums) add_note(drum, midi::kDrumChannel);
  for (const PedalSpan& span : sequence.pedal) {
    for (const int channel : channels) {
      add(ticks_from_seconds(quarters, span.down_seconds), kPedal, 0xB0 | channel, midi::kSustainController,
          127);
      add(ticks_from_seconds(quarters, span.up_seconds), kPedal, 0xB0 | channel, midi::kSustainController, 0);
    }
  }
  return track;
}

}  // namespace

std::string write_midi(const Sequence& sequence) { return write_midi(sequence, {}); }

std::string write_midi(const Sequence& sequence, const Beats& beats) {
  const Quarters quarters = quarters_from_beats(beats);
  Track conductor;
  add_metres(conductor, quarters);
  add_tempi(conductor, quarters);
  const std::string header =
      "MThd" + big_endian(6, 4) + big_endian(1, 2) + big_endian(2, 2) + big_endian(kTicksPerQuarter, 2);
  return header + conductor.chunk() + note_track(sequence, quarters).chunk();
}

}  // namespace agogic
