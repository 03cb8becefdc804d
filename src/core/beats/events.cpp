#include "core/beats/events.hpp"

#include <algorithm>

namespace agogic {
namespace {

void add_onset(Event& event, const Note& note) {
  ++event.note_count;
  event.seconds += (note.onset_seconds - event.seconds) / event.note_count;
  event.summed_velocity += note.velocity;
  event.highest_velocity = std::max(event.highest_velocity, note.velocity);
}

void add_pitch(Event& event, const Note& note) {
  event.pitch_classes |= 1U << (note.pitch % 12);
  event.length_seconds = std::max(event.length_seconds, static_cast<float>(note.length_seconds));
  event.highest_pitch = std::max(event.highest_pitch, note.pitch);
  if (note.pitch > event.lowest_pitch) return;
  event.lowest_pitch = note.pitch;
  event.bass_length_seconds = static_cast<float>(note.length_seconds);
}

}  // namespace

std::vector<Event> find_events(const Sequence& sequence) {
  std::vector<Event> events;
  auto pitched = sequence.notes.begin();
  auto drum = sequence.drums.begin();
  while (pitched != sequence.notes.end() || drum != sequence.drums.end()) {
    const bool is_drum = pitched == sequence.notes.end() ||
                         (drum != sequence.drums.end() && drum->onset_seconds < pitched->onset_seconds);
    const Note& note = is_drum ? *drum++ : *pitched++;
    if (events.empty() || note.onset_seconds - events.back().first_seconds > kEventWidthSeconds)
      events.push_back({.first_seconds = note.onset_seconds});
    add_onset(events.back(), note);
    if (!is_drum) add_pitch(events.back(), note);
  }
  for (const PedalSpan& span : sequence.pedal) {
    const auto next = std::ranges::upper_bound(events, span.down_seconds, {}, &Event::seconds);
    if (next != events.begin()) next[-1].pedalled = true;
  }
  return events;
}

std::vector<double> event_times(const std::vector<Event>& events) {
  std::vector<double> times;
  times.reserve(events.size());
  for (const Event& event : events) times.push_back(event.seconds);
  return times;
}

Beats naive_beats(const std::vector<Event>& events) {
  Beats beats;
  beats.reserve(events.size());
  for (const Event& event : events) beats.push_back({.seconds = event.seconds});
  return beats;
}

}  // namespace agogic
