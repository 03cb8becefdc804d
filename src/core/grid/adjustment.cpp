#include "core/grid/adjustment.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/statistics.hpp"
#include "core/grid/bars.hpp"

namespace agogic {
namespace {

constexpr int kMostDoublings = 3;
/// How far from the middle of a beat its half is looked for, as a share of the beat: short of a triplet's
/// 1/6.
constexpr double kHalfBeatReach = 0.15;
constexpr double kChordSeconds = 0.035;
constexpr float kInterpolatedConfidence = 0.4F;

/// The grid while it is changed; bars are numbered at the end.
struct Draft {
  std::vector<GridRow> rows;
  int count = 0;
  std::vector<int> downbeats;  ///< Never empty, and may lie past the last column.
};

/// The chord nearest to `seconds`, or kMissing if none is within `reach_seconds`.
double chord_near(std::span<const Note> notes, double seconds, double reach_seconds) {
  const auto from = [&](double time) {
    return std::ranges::lower_bound(notes, time, {}, &Note::onset_seconds);
  };
  const std::span<const Note> near(from(seconds - reach_seconds), from(seconds + reach_seconds));
  if (near.empty()) return kMissing;
  const Note nearest =
      std::ranges::min(near, {}, [&](const Note& note) { return std::abs(note.onset_seconds - seconds); });
  std::vector<double> chord;
  for (const Note& note : near)
    if (std::abs(note.onset_seconds - nearest.onset_seconds) <= kChordSeconds)
      chord.push_back(note.onset_seconds);
  return median(chord);
}

GridRow with_half_beats(const GridRow& row, std::span<const Note> notes) {
  GridRow doubled{row.id, row.name};
  for (std::size_t column = 0; column < row.seconds.size(); ++column) {
    doubled.seconds.push_back(row.seconds[column]);
    doubled.confidence.push_back(row.confidence[column]);
    if (column + 1 == row.seconds.size()) break;
    const double interval = row.seconds[column + 1] - row.seconds[column];
    const double middle = row.seconds[column] + interval / 2;
    const double onset =
        is_missing(interval) ? kMissing : chord_near(notes, middle, kHalfBeatReach * interval);
    const float confidence = std::min(row.confidence[column], row.confidence[column + 1]);
    doubled.seconds.push_back(is_missing(onset) ? middle : onset);
    doubled.confidence.push_back(is_missing(onset) ? std::min(confidence, kInterpolatedConfidence)
                                                   : confidence);
  }
  return doubled;
}

void double_beats(Draft& draft, std::span<const Performance> members) {
  std::map<std::string_view, std::span<const Note>> notes;
  for (const Performance& member : members)
    if (member.sequence) notes[member.id] = member.sequence->notes;
  for (GridRow& row : draft.rows)
    row = with_half_beats(row, notes.contains(row.id) ? notes.at(row.id) : std::span<const Note>());
  draft.count = std::max(0, 2 * draft.count - 1);
  for (int& downbeat : draft.downbeats) downbeat *= 2;
}

template <typename Item>
std::vector<Item> picked(const std::vector<Item>& items, const std::vector<int>& indices) {
  std::vector<Item> kept;
  kept.reserve(indices.size());
  for (const int index : indices) kept.push_back(items[index]);
  return kept;
}

/// Keeps every second column of each bar, from its `first`; a bar then starts at the first that it keeps.
void keep_alternate_beats(Draft& draft, int first) {
  std::vector<int> kept;
  for (int column = (draft.downbeats.front() + first) % 2;
       column < std::min(draft.downbeats.front(), draft.count); column += 2)
    kept.push_back(column);
  for (std::size_t bar = 0; bar < draft.downbeats.size(); ++bar) {
    const int end =
        bar + 1 < draft.downbeats.size() ? std::min(draft.downbeats[bar + 1], draft.count) : draft.count;
    const int start = std::exchange(draft.downbeats[bar], static_cast<int>(kept.size()));
    for (int column = start + first; column < end; column += 2) kept.push_back(column);
  }
  for (GridRow& row : draft.rows) {
    row.seconds = picked(row.seconds, kept);
    row.confidence = picked(row.confidence, kept);
  }
  draft.count = static_cast<int>(kept.size());
}

void halve_beats(Draft& draft) {
  const int bar_length = usual_bar_length(draft.downbeats);
  if (bar_length < 4 || bar_length % 2 == 1)
    draft.downbeats =
        picked(draft.downbeats, regular_downbeats(static_cast<int>(draft.downbeats.size()), 0, 2));
  keep_alternate_beats(draft, 0);
}

/// Usual bars are added where the shift uncovers either end.
void shift_bar_lines(Draft& draft, int beats) {
  const int bar_length = usual_bar_length(draft.downbeats);
  beats %= bar_length;
  std::vector<int>& downbeats = draft.downbeats;
  for (int& downbeat : downbeats) downbeat += beats;
  if (beats > 0 && downbeats.front() >= bar_length)
    downbeats.insert(downbeats.begin(), downbeats.front() - bar_length);
  if (beats < 0 && (downbeats.back() < 0 || downbeats.back() + bar_length < draft.count))
    downbeats.push_back(downbeats.back() + bar_length);
  std::erase_if(downbeats, [](int downbeat) { return downbeat < 0; });
}

}  // namespace

BeatGrid adjust_grid(BeatGrid grid, const GridAdjustment& adjustment, std::span<const Performance> members) {
  if (adjustment.doublings < -kMostDoublings || adjustment.doublings > kMostDoublings)
    throw InputError("The beats can be doubled or halved three times at most.");
  if (adjustment.beats_per_bar < 0) throw InputError("A bar cannot have a negative number of beats.");
  if (adjustment == GridAdjustment{}) return grid;

  Draft draft{std::move(grid.rows), static_cast<int>(grid.columns.size())};
  for (int column = 0; column < draft.count; ++column)
    if (grid.columns[column].beat == 1) draft.downbeats.push_back(column);
  if (draft.downbeats.empty()) draft.downbeats.push_back(draft.count);

  if (adjustment.off_beat) {
    double_beats(draft, members);
    keep_alternate_beats(draft, 1);
  }
  if (adjustment.shift_beats != 0) shift_bar_lines(draft, adjustment.shift_beats);
  for (int done = 0; done < adjustment.doublings; ++done) double_beats(draft, members);
  for (int done = 0; done < -adjustment.doublings; ++done) halve_beats(draft);
  if (adjustment.beats_per_bar > 0)
    draft.downbeats = regular_downbeats(draft.count, draft.downbeats.front() % adjustment.beats_per_bar,
                                        adjustment.beats_per_bar);
  return {number_columns(draft.count, draft.downbeats), std::move(draft.rows)};
}

}  // namespace agogic
