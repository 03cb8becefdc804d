#include "core/io/sustain.hpp"

#include <algorithm>
#include <limits>

namespace agogic {
namespace {

/// A single track is in order already but for the notes of its chords, so those alone are sorted.
void sort_notes(std::vector<Note>& notes) {
  if (!std::ranges::is_sorted(notes, {}, &Note::onset_seconds))
    std::ranges::stable_sort(notes, {}, &Note::onset_seconds);
  for (auto first = notes.begin(); first != notes.end();) {
    auto last = first + 1;
    while (last != notes.end() && last->onset_seconds == first->onset_seconds) ++last;
    if (!std::ranges::is_sorted(first, last, {}, &Note::pitch))
      std::ranges::stable_sort(first, last, {}, &Note::pitch);
    first = last;
  }
}

/// `span` is where the last search ended: in performance, the answer is nearly always there .
double damped_seconds(const std::vector<PedalSpan>& pedal, double release_seconds, std::size_t& span) {
  const bool too_early = span < pedal.size() && pedal[span].up_seconds <= release_seconds;
  const bool too_late = span > 0 && pedal[span - 1].up_seconds > release_seconds;
  if (too_early || too_late)
    span = std::ranges::upper_bound(pedal, release_seconds, {}, &PedalSpan::up_seconds) - pedal.begin();
  return span < pedal.size() && pedal[span].down_seconds < release_seconds ? pedal[span].up_seconds
                                                                           : release_seconds;
}

void sustain(std::vector<Note>& notes, const ChannelPedals& pedals) {
  std::vector<double> next_strike(pedals.size() * 128, std::numeric_limits<double>::infinity());
  std::array<std::size_t, std::tuple_size_v<ChannelPedals>> spans{};
  for (auto note = notes.rbegin(); note != notes.rend(); ++note) {
    double& struck_again = next_strike[note->channel * 128 + note->pitch];
    const double release = note->onset_seconds + note->length_seconds;
    const double end =
        std::min(damped_seconds(pedals[note->channel], release, spans[note->channel]), struck_again);
    note->sounding_seconds = note->length_seconds + std::max(end - release, 0.0);
    struck_again = note->onset_seconds;
  }
}

std::vector<PedalSpan> any_pedal_down(const ChannelPedals& pedals) {
  std::vector<PedalSpan> spans;
  for (const auto& pedal : pedals) spans.insert(spans.end(), pedal.begin(), pedal.end());
  std::ranges::sort(spans, {}, &PedalSpan::down_seconds);
  std::vector<PedalSpan> merged;
  for (const PedalSpan& span : spans) {
    if (span.up_seconds <= span.down_seconds) continue;
    if (merged.empty() || span.down_seconds >= merged.back().up_seconds) merged.push_back(span);
    merged.back().up_seconds = std::max(merged.back().up_seconds, span.up_seconds);
  }
  return merged;
}

}  // namespace

void sort_and_sustain(Sequence& sequence, const ChannelPedals& pedals) {
  sort_notes(sequence.notes);
  sort_notes(sequence.drums);
  sustain(sequence.notes, pedals);
  for (Note& drum : sequence.drums) drum.sounding_seconds = drum.length_seconds;
  sequence.pedal = any_pedal_down(pedals);
}

}  // namespace agogic
