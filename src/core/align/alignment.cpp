#include "core/align/alignment.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/align/following.hpp"
#include "core/align/guide.hpp"
#include "core/align/mending.hpp"

namespace agogic {
namespace {

/// Unrelated music yields runs of links by chance, but short and sparse ones.
constexpr int kFewestLinks = 16;
constexpr double kLeastDensity = 0.5;

// What counts as a break in the playing; chosen on asap/train.
constexpr int kFewestCutNotes = 8;
constexpr int kFewestAddedNotes = 48;
constexpr double kBreakSeconds = 1.0;
constexpr double kBreakRatio = 2.5;

using Notes = std::span<const Note>;
using Links = std::vector<NoteLink>;

bool is_convincing(const Links& run, int shorter_length) {
  const auto [low, high] = std::ranges::minmax(run, {}, &NoteLink::reference);
  const int played = run.back().performance - run.front().performance + 1;
  const int written = high.reference - low.reference + 1;
  return std::ssize(run) >= std::min(kFewestLinks, (shorter_length + 1) / 2) &&
         run.size() >= kLeastDensity * std::min(played, written);
}

/// Performed seconds for each of the reference's, over some links on either side of the gap before
/// `links[after]`.
double tempo_ratio_around(const Links& links, int after, Notes reference, Notes performance) {
  constexpr int kLinks = 16;
  double played = 0;
  double written = 0;
  for (const auto& [from, to] : {std::pair(std::max(0, after - kLinks), after - 1),
                                 std::pair(after, std::min<int>(links.size() - 1, after + kLinks))}) {
    const double span =
        reference[links[to].reference].onset_seconds - reference[links[from].reference].onset_seconds;
    if (span <= 0) continue;
    written += span;
    played +=
        performance[links[to].performance].onset_seconds - performance[links[from].performance].onset_seconds;
  }
  return written > 0 ? played / written : 1;
}

/// Whether the performer goes back, leaves a passage out or puts one in before `links[after]`. Notes without
/// links that take about their proper time are none of these: they are a trill, a glissando or a mess.
bool is_break(const Links& links, int after, Notes reference, Notes performance) {
  const NoteLink& from = links[after - 1];
  const NoteLink& to = links[after];
  const int written_notes = to.reference - from.reference;
  const int played_notes = to.performance - from.performance;
  if (std::abs(written_notes) < kFewestCutNotes && played_notes < kFewestAddedNotes) return false;
  const double expected = tempo_ratio_around(links, after, reference, performance) *
                          (reference[to.reference].onset_seconds - reference[from.reference].onset_seconds);
  const double played =
      performance[to.performance].onset_seconds - performance[from.performance].onset_seconds;
  if (expected < -kBreakSeconds) return true;
  if (expected > kBreakRatio * played + kBreakSeconds) return written_notes >= kFewestCutNotes;
  return played > kBreakRatio * (std::abs(expected) + kBreakSeconds) && played_notes >= kFewestAddedNotes;
}

std::vector<Links> split_at_breaks(const Links& links, Notes reference, Notes performance) {
  std::vector<Links> parts;
  for (int index = 0; index < std::ssize(links); ++index) {
    if (index == 0 || is_break(links, index, reference, performance)) parts.emplace_back();
    parts.back().push_back(links[index]);
  }
  return parts;
}

void add_segment(const Links& links, Notes reference, Notes performance, Alignment& alignment) {
  const auto [low, high] = std::ranges::minmax(links, {}, &NoteLink::reference);
  const int first_link = static_cast<int>(alignment.links.size());
  alignment.links.insert(alignment.links.end(), links.begin(), links.end());
  alignment.segments.push_back(
      {first_link, static_cast<int>(alignment.links.size()), reference[low.reference].onset_seconds,
       reference[high.reference].onset_seconds, performance[links.front().performance].onset_seconds,
       performance[links.back().performance].onset_seconds});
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
  Links links;
  for (const Links& run : follow(reference.notes, performance.notes, guide))
    if (is_convincing(run, shorter_length)) links.insert(links.end(), run.begin(), run.end());
  for (const Links& part : split_at_breaks(links, reference.notes, performance.notes))
    add_segment(mend(part, reference.notes, performance.notes, guide.transposition), reference.notes,
                performance.notes, alignment);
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
