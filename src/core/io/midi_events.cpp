#include "core/io/midi_events.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "core/base/error.hpp"
#include "core/io/limits.hpp"

namespace agogic::midi {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::size_t kChunkHeadBytes = 8;
constexpr std::size_t kHeaderBytes = 14;
constexpr std::string_view kEndOfTrack = "\xFF\x2F\x00"sv;

std::size_t find_header(std::string_view bytes) {
  constexpr std::size_t kWrapperBytes = 1024;  // RIFF puts 20 bytes in front, MacBinary 128.
  return bytes.substr(0, kWrapperBytes).find("MThd\0\0\0"sv);
}

std::uint32_t big_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<std::uint8_t>(byte);
  return value;
}

/// Past the end it gives zeros and remembers that it did, so that an event needs one check, not one a byte.
class Cursor {
 public:
  explicit Cursor(std::string_view bytes) : bytes_(bytes) {}

  bool at_end() const { return offset_ >= bytes_.size(); }
  bool overran() const { return offset_ > bytes_.size(); }
  std::uint8_t peek() const { return at_end() ? 0 : bytes_[offset_]; }

  std::uint8_t byte() {
    const std::uint8_t value = peek();
    ++offset_;
    return value;
  }

  /// Some programs write velocities over 127, which players clip.
  std::uint8_t data_byte() { return std::min<std::uint8_t>(byte(), 127); }

  std::uint32_t variable_length() {
    std::uint32_t value = 0;
    std::uint8_t next = 0;
    do {
      next = byte();
      value = (value << 7 | (next & 0x7F)) & 0x0FFFFFFF;
    } while (next >= 0x80);
    return value;
  }

  /// A length, and that many bytes.
  std::string_view block() {
    const std::uint32_t length = variable_length();
    const std::string_view data = at_end() ? ""sv : bytes_.substr(offset_, length);
    offset_ += length;
    return data;
  }

 private:
  std::string_view bytes_;
  std::size_t offset_ = 0;
};

/// What bank a channel plays. Only a program change makes a selected bank take effect.
struct Channel {
  int selected_bank = 0;
  bool drums = false;
};

using Channels = std::array<Channel, kChannels>;

class TrackParser {
 public:
  TrackParser(Events& events, Channels& channels, std::int64_t start_tick)
      : events_(events), channels_(channels), tick_(start_tick) {}

  /// Adds the track to the events. Returns whether it was closed by an end-of-track event.
  bool parse(std::string_view body) {
    track_.keys.reserve(body.size() / 8);
    Cursor cursor(body);
    std::uint8_t running_status = 0;  // The standard has meta events cancel it, but players keep it.
    bool closed = false;
    while (!cursor.at_end() && !closed) {
      const std::uint32_t delta = cursor.variable_length();
      if (cursor.at_end()) break;
      tick_ += delta;
      const std::uint8_t status = cursor.peek() >= 0x80 ? cursor.byte() : running_status;
      if (status < 0xF0) {
        running_status = status;
        read_channel_message(cursor, status);
      } else if (status == 0xFF) {
        closed = !read_meta_event(cursor);
      } else {
        skip_system_message(cursor, status);
      }
    }
    if (cursor.overran() && !closed) events_.incomplete = true;
    track_.end_tick = tick_;
    events_.end_tick = std::max(events_.end_tick, tick_);
    events_.tracks.push_back(std::move(track_));
    return closed;
  }

 private:
  void read_channel_message(Cursor& cursor, std::uint8_t status) {
    const int type = status >> 4;
    const std::uint8_t channel = status & 0x0F;
    const std::uint8_t first = cursor.data_byte();
    const std::uint8_t second = type == 0xC || type == 0xD ? 0 : cursor.data_byte();
    if (cursor.overran()) return;
    if (type == 0xB) {
      change_control(channel, first, second);
    } else if (type == 0x9 && second > 0) {
      if (++events_.note_count > limits::kNotes)
        limits::check_count(events_.note_count, limits::kNotes, "notes");
      const auto kind = channels_[channel].drums ? KeyEvent::Kind::kDrumOn : KeyEvent::Kind::kNoteOn;
      track_.keys.push_back({tick_, kind, channel, first, second});
    } else if (type == 0x8 || type == 0x9) {
      track_.keys.push_back({tick_, KeyEvent::Kind::kOff, channel, first});
    } else if (type == 0xC) {
      change_program(channel);
    }
  }

  void change_control(std::uint8_t channel, int controller, int value) {
    constexpr int kBankSelect = 0;
    constexpr int kAllSoundOff = 120;
    constexpr int kResetControllers = 121;
    constexpr int kAllNotesOff = 123;  // The mode messages above it end all notes too.
    if (controller == kSustainController) {
      move_pedal(channel, value >= 64);
    } else if (controller == kResetControllers) {
      move_pedal(channel, false);
    } else if (controller == kAllSoundOff || controller >= kAllNotesOff) {
      track_.keys.push_back({tick_, KeyEvent::Kind::kAllOff, channel});
    } else if (controller == kBankSelect) {
      channels_[channel].selected_bank = value;
    }
  }

  /// A concert grand reports every small movement of its pedal; only the crossings are kept.
  void move_pedal(std::uint8_t channel, bool down) {
    if (pedal_down_[channel] == down) return;
    pedal_down_[channel] = down;
    events_.pedal.push_back({tick_, channel, down});
  }

  void change_program(std::uint8_t channel) {
    constexpr int kRhythmBank = 120;  // These two are General MIDI 2's.
    constexpr int kMelodyBank = 121;
    const int bank = channels_[channel].selected_bank;
    channels_[channel].drums = bank == kRhythmBank || (channel == kDrumChannel && bank != kMelodyBank);
  }

  /// Returns whether the track goes on.
  bool read_meta_event(Cursor& cursor) {
    const std::uint8_t type = cursor.byte();
    const std::string_view data = cursor.block();
    if (type == 0x51 && data.size() >= 3) {
      const std::uint32_t microseconds = big_endian(data.substr(0, 3));
      if (microseconds > 0) events_.tempi.push_back({tick_, microseconds});
    } else if (type == 0x58 && data.size() >= 2) {
      const auto numerator = static_cast<std::uint8_t>(data[0]);
      const auto power = static_cast<std::uint8_t>(data[1]);
      if (numerator > 0 && power <= 7) events_.metres.push_back({tick_, numerator, 1 << power});
    }
    return type != 0x2F;
  }

  /// Only system-exclusive messages belong in a file, but recorders let the others through.
  static void skip_system_message(Cursor& cursor, std::uint8_t status) {
    if (status == 0xF0 || status == 0xF7) cursor.block();
    if (status >= 0xF1 && status <= 0xF3) cursor.byte();
    if (status == 0xF2) cursor.byte();
  }

  Events& events_;
  Channels& channels_;
  std::int64_t tick_;
  Track track_;
  std::array<std::optional<bool>, kChannels> pedal_down_{};
};

/// The bytes of the track that starts `rest`. Where the stated length disagrees with the end-of-track event
/// before the next track, the event is believed.
std::string_view track_body(std::string_view rest, std::uint32_t stated_length) {
  const std::string_view stated = rest.substr(0, stated_length);
  if (stated.size() == stated_length && stated.ends_with(kEndOfTrack)) return stated;
  const std::size_t end = rest.substr(0, rest.find("MTrk")).rfind(kEndOfTrack);
  return end == kNowhere ? stated : rest.substr(0, end + kEndOfTrack.size());
}

/// Drops foreign chunks and padding from the front of `rest`. Returns whether a track starts there now.
bool seek_track(std::string_view& rest) {
  while (rest.size() >= kChunkHeadBytes && !rest.starts_with("MTrk")) {
    if (rest.starts_with("MThd")) return false;
    const bool named = std::ranges::all_of(rest.substr(0, 4), [](char c) { return c >= ' ' && c <= '~'; });
    const std::uint32_t length = big_endian(rest.substr(4, 4));
    const bool is_chunk = named && length <= rest.size() - kChunkHeadBytes;
    rest.remove_prefix(is_chunk ? kChunkHeadBytes + length : std::min(rest.find("MTrk"), rest.size()));
  }
  return rest.size() >= kChunkHeadBytes;
}

template <typename Event>
void sort_by_tick(std::vector<Event>& events) {
  if (!std::ranges::is_sorted(events, {}, &Event::tick)) std::ranges::stable_sort(events, {}, &Event::tick);
}

}  // namespace

bool has_header(std::string_view bytes) { return find_header(bytes) != kNowhere; }

Events parse_events(std::string_view bytes) {
  if (!has_header(bytes)) throw InputError(kLacksHeader);
  std::string_view rest = bytes.substr(find_header(bytes));
  if (rest.size() < kHeaderBytes)
    throw InputError("Is cut short inside its MIDI header. Copy the file again.");
  const bool tracks_in_turn = big_endian(rest.substr(8, 2)) == 2;
  const std::size_t stated_tracks = big_endian(rest.substr(10, 2));
  Events events{.division = static_cast<std::uint16_t>(big_endian(rest.substr(12, 2)))};
  rest.remove_prefix(kHeaderBytes);

  Channels channels;
  channels[kDrumChannel].drums = true;
  while (seek_track(rest)) {
    limits::check_count(events.tracks.size() + 1, 0xFFFF, "tracks");
    const std::uint32_t stated_length = big_endian(rest.substr(4, 4));
    rest.remove_prefix(kChunkHeadBytes);
    const std::string_view body = track_body(rest, stated_length);
    const std::int64_t start_tick = tracks_in_turn ? events.end_tick : 0;
    if (tracks_in_turn) events.tempi.push_back({start_tick});
    const bool closed = TrackParser(events, channels, start_tick).parse(body);
    if (!closed && body.size() < stated_length) events.incomplete = true;
    rest.remove_prefix(body.size());
  }
  if (events.tracks.size() < stated_tracks) events.incomplete = true;
  sort_by_tick(events.pedal);
  sort_by_tick(events.tempi);
  sort_by_tick(events.metres);
  return events;
}

}  // namespace agogic::midi
