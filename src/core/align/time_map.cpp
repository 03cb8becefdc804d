#include "core/align/time_map.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/grid.hpp"
#include "core/base/statistics.hpp"

namespace agogic {
namespace {

constexpr double kKnotSeconds = 0.035;
/// The tempo at either end is taken over this many knots.
constexpr int kEndKnots = 4;

std::vector<TimePair> chord_medians(std::span<const TimePair> onsets) {
  std::vector<TimePair> chords;
  for (auto first = onsets.begin(), end = first; first != onsets.end(); first = end) {
    std::vector<double> played;
    for (; end != onsets.end() && end->reference_seconds - first->reference_seconds <= kKnotSeconds; ++end)
      played.push_back(end->performance_seconds);
    chords.push_back({(first->reference_seconds + end[-1].reference_seconds) / 2, median(std::move(played))});
  }
  return chords;
}

}  // namespace

std::vector<TimePair> linked_onsets(std::span<const NoteLink> links, std::span<const Note> reference,
                                    std::span<const Note> performance) {
  std::vector<TimePair> onsets;
  onsets.reserve(links.size());
  for (const NoteLink& link : links)
    onsets.push_back({reference[link.reference].onset_seconds, performance[link.performance].onset_seconds});
  std::ranges::stable_sort(onsets, {}, &TimePair::reference_seconds);
  return onsets;
}

std::vector<int> longest_increasing(std::span<const double> values) {
  std::vector<int> ends;  // The lowest end of a subsequence of each length.
  std::vector<int> previous(values.size(), -1);
  for (int index = 0; index < std::ssize(values); ++index) {
    if (is_missing(values[index])) continue;
    const auto length =
        std::ranges::lower_bound(ends, values[index], {}, [&](int end) { return values[end]; }) -
        ends.begin();
    if (length > 0) previous[index] = ends[length - 1];
    if (length == std::ssize(ends)) ends.emplace_back();
    ends[length] = index;
  }
  for (auto length = std::ssize(ends) - 1; length > 0; --length) ends[length - 1] = previous[ends[length]];
  return ends;
}

TimeMap::TimeMap(std::span<const TimePair> onsets) {
  const std::vector<TimePair> chords = chord_medians(onsets);
  std::vector<double> played;
  played.reserve(chords.size());
  for (const TimePair& chord : chords) played.push_back(chord.performance_seconds);
  for (const int index : longest_increasing(played)) knots_.push_back(chords[index]);
}

double TimeMap::performance_seconds(double reference_seconds) const {
  const int last = static_cast<int>(knots_.size()) - 1;
  if (last == 0) return knots_[0].performance_seconds + reference_seconds - knots_[0].reference_seconds;
  const int after =
      std::ranges::lower_bound(knots_, reference_seconds, {}, &TimePair::reference_seconds) - knots_.begin();
  const TimePair& from = knots_[after == 0 ? 0 : after > last ? std::max(0, last - kEndKnots) : after - 1];
  const TimePair& to = knots_[after == 0 ? std::min(last, kEndKnots) : std::min(after, last)];
  const double share =
      (reference_seconds - from.reference_seconds) / (to.reference_seconds - from.reference_seconds);
  return from.performance_seconds + share * (to.performance_seconds - from.performance_seconds);
}

double TimeMap::gap_seconds(double reference_seconds) const {
  const auto after = std::ranges::lower_bound(knots_, reference_seconds, {}, &TimePair::reference_seconds);
  const double seconds = performance_seconds(reference_seconds);
  const double since = after == knots_.begin() ? HUGE_VAL : seconds - after[-1].performance_seconds;
  const double until = after == knots_.end() ? HUGE_VAL : after->performance_seconds - seconds;
  return std::min(since, until);
}

}  // namespace agogic
