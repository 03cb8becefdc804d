// Carrying beats across an alignment.
#include <algorithm>
#include <cmath>
#include <span>

#include "core/align/alignment.hpp"
#include "core/align/time_map.hpp"
#include "core/base/grid.hpp"
#include "core/base/statistics.hpp"

namespace agogic {
namespace {

// Chosen on asap/train.
/// Reference notes this near to a beat are on it.
constexpr double kOnBeatSeconds = 0.04;
/// How far from its estimate a beat whose own notes have no link moves to another onset.
constexpr double kSnapSeconds = 0.08;
constexpr double kSnapShareOfGap = 0.3;
/// A beat this near to the middle between its neighbours, as a share of their distance, was put there by
/// rule.
constexpr double kEvenShare = 0.003;
constexpr int kEndNotes = 8;
constexpr int kNeighbourNotes = 8;

struct Cell {
  double seconds = kMissing;
  float confidence = 0;
  bool silent = false;  ///< The reference has no note on the beat.
};

/// The beats that one segment supplies.
struct Stretch {
  int segment = 0;
  int first_beat = 0;
  int end_beat = 0;
};

int first_note_from(std::span<const Note> notes, double seconds) {
  return static_cast<int>(std::ranges::lower_bound(notes, seconds, {}, &Note::onset_seconds) - notes.begin());
}

/// A segment that reaches within a few notes of either end of the reference takes the beats beyond too.
Stretch stretch_of(const Beats& beats, std::span<const Note> reference, const Segment& segment, int index) {
  const auto first_from = [&](double seconds) {
    return static_cast<int>(std::ranges::lower_bound(beats, seconds, {}, &Beat::seconds) - beats.begin());
  };
  const double from = segment.reference_from_seconds - kOnBeatSeconds;
  const double to = segment.reference_to_seconds + kOnBeatSeconds;
  const bool opens = first_note_from(reference, from) <= kEndNotes;
  const bool closes = std::ssize(reference) - first_note_from(reference, to) <= kEndNotes;
  return {index, opens ? 0 : first_from(from), closes ? static_cast<int>(beats.size()) : first_from(to)};
}

/// The segments, in the order of playing, that supply most beats without going back. The earlier of two that
/// overlap keeps the overlap.
std::vector<Stretch> choose_stretches(const std::vector<Stretch>& all) {
  constexpr int kMostSkipped = 256;  // Keeps the work linear.
  std::vector<int> supplied(all.size());
  std::vector<int> previous(all.size(), -1);
  for (int index = 0; index < std::ssize(all); ++index) {
    const Stretch& stretch = all[index];
    supplied[index] = stretch.end_beat - stretch.first_beat;
    for (int before = index - 1; before >= std::max(0, index - kMostSkipped); --before) {
      const int added = stretch.end_beat - std::max(stretch.first_beat, all[before].end_beat);
      if (added <= 0 || supplied[before] + added < supplied[index]) continue;
      supplied[index] = supplied[before] + added;
      previous[index] = before;
    }
  }
  std::vector<Stretch> chosen;
  for (int index = std::ranges::max_element(supplied) - supplied.begin(); index >= 0;
       index = previous[index]) {
    chosen.push_back(all[index]);
    if (previous[index] >= 0)
      chosen.back().first_beat = std::max(all[index].first_beat, all[previous[index]].end_beat);
  }
  std::ranges::reverse(chosen);
  return chosen;
}

/// Finds beats along one segment.
class Carrier {
 public:
  Carrier(std::span<const NoteLink> links, std::span<const Note> reference, std::span<const Note> performance)
      : reference_(reference),
        performance_(performance),
        onsets_(linked_onsets(links, reference, performance)),
        map_(onsets_) {}

  Cell carry(double seconds) const {
    const std::span<const TimePair> linked =
        onsets_between(seconds - kOnBeatSeconds, seconds + kOnBeatSeconds);
    Cell cell = linked.empty() ? between_notes(seconds) : on_notes(seconds, linked);
    cell.confidence *= share_linked_around(seconds);
    return cell;
  }

 private:
  std::span<const TimePair> onsets_between(double from_seconds, double to_seconds) const {
    return {std::ranges::lower_bound(onsets_, from_seconds, {}, &TimePair::reference_seconds),
            std::ranges::upper_bound(onsets_, to_seconds, {}, &TimePair::reference_seconds)};
  }

  /// The median onset, as both ASAP and Vienna 4x22 place a beat in most chords.
  static Cell on_notes(double seconds, std::span<const TimePair> linked) {
    std::vector<double> times;
    for (const TimePair& onset : linked)
      times.push_back(onset.performance_seconds + (seconds - onset.reference_seconds) / 2);
    return {median(std::move(times)), 1};
  }

  Cell between_notes(double seconds) const {
    const double estimate = map_.performance_seconds(seconds);
    const double gap = map_.gap_seconds(seconds);
    const auto confidence = static_cast<float>(1 / (1 + gap));
    if (first_note_from(reference_, seconds + kOnBeatSeconds) ==
        first_note_from(reference_, seconds - kOnBeatSeconds))
      return {estimate, confidence, true};
    // The beat's own notes were misplayed, so it is on whatever was struck instead.
    const double onset = nearest_onset(estimate);
    return {std::abs(onset - estimate) < kSnapSeconds + kSnapShareOfGap * gap ? onset : estimate,
            confidence / 2};
  }

  double nearest_onset(double seconds) const {
    const int after = first_note_from(performance_, seconds);
    const double earlier = performance_[std::max(0, after - 1)].onset_seconds;
    const double later = performance_[std::min<int>(after, performance_.size() - 1)].onset_seconds;
    return seconds - earlier < later - seconds ? earlier : later;
  }

  float share_linked_around(double seconds) const {
    const int middle = first_note_from(reference_, seconds);
    const double from = reference_[std::max(0, middle - kNeighbourNotes)].onset_seconds;
    const double to =
        reference_[std::min<int>(reference_.size() - 1, middle + kNeighbourNotes)].onset_seconds;
    const int written =
        first_note_from(reference_, std::nextafter(to, HUGE_VAL)) - first_note_from(reference_, from);
    return std::min(1.0F, static_cast<float>(onsets_between(from, to).size()) / written);
  }

  std::span<const Note> reference_;
  std::span<const Note> performance_;
  std::vector<TimePair> onsets_;
  TimeMap map_;
};

bool is_evenly_spaced(std::span<const Beat> beats, std::size_t index) {
  if (index == 0 || index + 1 == beats.size()) return false;
  const double before = beats[index - 1].seconds;
  const double after = beats[index + 1].seconds;
  return std::abs(beats[index].seconds - (before + after) / 2) <= kEvenShare * (after - before);
}

/// Gives times to the empty cells that have neighbours on both sides, spaced as the reference's beats are.
void fill_gaps(std::span<const Beat> beats, std::span<Cell> cells) {
  int from = -1;
  for (int to = 0; to < std::ssize(cells); ++to) {
    if (is_missing(cells[to].seconds)) continue;
    for (int beat = from + 1; from >= 0 && beat < to; ++beat) {
      const double share =
          (beats[beat].seconds - beats[from].seconds) / (beats[to].seconds - beats[from].seconds);
      cells[beat].seconds = cells[from].seconds + share * (cells[to].seconds - cells[from].seconds);
    }
    from = to;
  }
}

/// Empties the cells that are out of order, or before the start of the performance.
void keep_order(std::span<Cell> cells) {
  std::vector<double> times;
  for (const Cell& cell : cells) times.push_back(cell.seconds >= 0 ? cell.seconds : kMissing);
  std::vector<Cell> ordered(cells.size());
  for (const int index : longest_increasing(times)) ordered[index] = cells[index];
  std::ranges::copy(ordered, cells.begin());
}

/// Scores and annotators space silent beats evenly between the sounded ones, whatever is played in between,
/// and so does this where the reference does.
void carry_stretch(const Carrier& carrier, std::span<const Beat> beats, std::span<Cell> cells) {
  for (std::size_t beat = 0; beat < beats.size(); ++beat) {
    cells[beat] = carrier.carry(beats[beat].seconds);
    if (cells[beat].silent && is_evenly_spaced(beats, beat)) cells[beat].seconds = kMissing;
  }
  fill_gaps(beats, cells);
  keep_order(cells);
  fill_gaps(beats, cells);
}

}  // namespace

CarriedBeats carry_beats(const Beats& beats, const Sequence& reference, const Sequence& performance,
                         const Alignment& alignment) {
  std::vector<Cell> cells(beats.size());
  std::vector<Stretch> all;
  for (const Segment& segment : alignment.segments)
    all.push_back(stretch_of(beats, reference.notes, segment, static_cast<int>(all.size())));
  int previous_end = -1;
  for (const auto& [index, first, end] : all.empty() ? all : choose_stretches(all)) {
    const Carrier carrier(links_of(alignment, alignment.segments[index]), reference.notes, performance.notes);
    carry_stretch(carrier, std::span(beats).subspan(first, end - first),
                  std::span(cells).subspan(first, end - first));
    if (first == previous_end && first > 0) cells[first - 1] = {};
    previous_end = end;
  }
  keep_order(cells);
  CarriedBeats carried;
  for (std::size_t beat = 0; beat < beats.size(); ++beat) {
    carried.seconds.push_back(cells[beat].seconds);
    carried.confidence.push_back(std::min(cells[beat].confidence, beats[beat].confidence));
  }
  return carried;
}

}  // namespace agogic
