#include "core/align/alignment.hpp"

#include <algorithm>
#include <utility>

#include "core/align/following.hpp"
#include "core/align/guide.hpp"

namespace agogic {
namespace {

/// Unrelated music yields runs of links by chance, but short and sparse ones.
constexpr int kFewestLinks = 16;
constexpr double kLeastDensity = 0.5;

bool is_convincing(const std::vector<NoteLink>& run, int shorter_length) {
  const auto [low, high] = std::ranges::minmax(run, {}, &NoteLink::reference);
  const int played = run.back().performance - run.front().performance + 1;
  const int written = high.reference - low.reference + 1;
  return std::ssize(run) >= std::min(kFewestLinks, (shorter_length + 1) / 2) &&
         run.size() >= kLeastDensity * std::min(played, written);
}

/// Whether the search only lost its way between two links, while the performer played on.
bool plays_on(const NoteLink& before, const NoteLink& after) {
  constexpr int kSlackNotes = 24;
  const int played = after.performance - before.performance;
  const int written = after.reference - before.reference;
  return written > -kSlackNotes && written < 2 * played + kSlackNotes;
}

void add_run(const std::vector<NoteLink>& run, Alignment& alignment) {
  if (alignment.links.empty() || !plays_on(alignment.links.back(), run.front()))
    alignment.segments.push_back({.first_link = static_cast<int>(alignment.links.size())});
  alignment.links.insert(alignment.links.end(), run.begin(), run.end());
  alignment.segments.back().end_link = static_cast<int>(alignment.links.size());
}

void set_times(std::span<const NoteLink> all_links, const Sequence& reference, const Sequence& performance,
               Segment& segment) {
  const auto links = all_links.subspan(segment.first_link, segment.end_link - segment.first_link);
  const auto [low, high] = std::ranges::minmax(links, {}, &NoteLink::reference);
  segment.reference_from_seconds = reference.notes[low.reference].onset_seconds;
  segment.reference_to_seconds = reference.notes[high.reference].onset_seconds;
  segment.performance_from_seconds = performance.notes[links.front().performance].onset_seconds;
  segment.performance_to_seconds = performance.notes[links.back().performance].onset_seconds;
}

double share_linked(std::span<const NoteLink> links, std::size_t reference_notes) {
  std::vector<bool> linked(reference_notes);
  for (const NoteLink& link : links) linked[link.reference] = true;
  return static_cast<double>(std::count(linked.begin(), linked.end(), true)) / reference_notes;
}

}  // namespace

Alignment align(const Sequence& reference, const Sequence& performance) {
  Alignment alignment;
  if (reference.notes.empty() || performance.notes.empty()) return alignment;
  const Guide guide = find_guide(reference.notes, performance.notes);
  const int shorter_length = static_cast<int>(std::min(reference.notes.size(), performance.notes.size()));
  for (const std::vector<NoteLink>& run : follow(reference.notes, performance.notes, guide))
    if (is_convincing(run, shorter_length)) add_run(run, alignment);
  for (Segment& segment : alignment.segments) set_times(alignment.links, reference, performance, segment);
  alignment.transposition = guide.transposition;
  alignment.quality = static_cast<double>(alignment.links.size()) / performance.notes.size();
  alignment.coverage = share_linked(alignment.links, reference.notes.size());
  return alignment;
}

Alignment reversed(const Alignment& alignment) {
  Alignment back{.transposition = -alignment.transposition,
                 .quality = alignment.coverage,
                 .coverage = alignment.quality};
  std::vector<Segment> segments = alignment.segments;
  std::ranges::stable_sort(segments, {}, &Segment::reference_from_seconds);
  for (Segment segment : segments) {
    const int first_link = static_cast<int>(back.links.size());
    for (int index = segment.first_link; index < segment.end_link; ++index)
      back.links.push_back({alignment.links[index].performance, alignment.links[index].reference});
    std::ranges::stable_sort(back.links.begin() + first_link, back.links.end(), {}, &NoteLink::performance);
    segment.first_link = first_link;
    segment.end_link = static_cast<int>(back.links.size());
    std::swap(segment.reference_from_seconds, segment.performance_from_seconds);
    std::swap(segment.reference_to_seconds, segment.performance_to_seconds);
    back.segments.push_back(segment);
  }
  return back;
}

}  // namespace agogic
