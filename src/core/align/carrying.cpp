// Carrying beats across an alignment.
#include <algorithm>
#include <cmath>
#include <span>

#include "core/align/alignment.hpp"
#include "core/align/doubts.hpp"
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

/// The beats that one segment supplies.
struct Stretch {
  int segment = 0;
  int first_beat = 0;
  int end_beat = 0;
};

int first_note_from(std::span<const Note> notes, double seconds) {
  return static_cast<int>(std::ranges::lower_bound(notes, seconds, {}, &Note::onset_seconds) - notes.begin());
}

/// The first and last of `count` notes on either side of a time.
std::pair<int, int> notes_around(std::span<const Note> notes, double seconds, int count) {
  const int after = first_note_from(notes, seconds);
  return {std::max(0, after - count), std::min<int>(after + count, notes.size()) - 1};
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
      : links_(links),
        reference_(reference),
        performance_(performance),
        onsets_(linked_onsets(links, reference, performance)),
        map_(onsets_) {}

  bool is_silent(double beat) const {
    return written_between(beat - kOnBeatSeconds, beat + kOnBeatSeconds) == 0;
  }

  /// The median onset of the beat's notes, as both ASAP and Vienna 4x22 place a beat in most chords.
  double carry(double beat) const {
    std::vector<double> times;
    // A note's distance from the beat in the reference is about half habit and half chance.
    for (const TimePair& onset : linked_on(beat))
      times.push_back(onset.performance_seconds + (beat - onset.reference_seconds) / 2);
    if (!times.empty()) return median(std::move(times));
    const double estimate = map_.performance_seconds(beat);
    if (is_silent(beat)) return estimate;
    // The beat's own notes were misplayed, so it is on whatever was struck instead.
    const double onset = nearest_onset(estimate);
    return std::abs(onset - estimate) < kSnapSeconds + kSnapShareOfGap * map_.gap_seconds(beat) ? onset
                                                                                                : estimate;
  }

  Doubts doubts(double beat, double carried) const {
    const std::span<const TimePair> linked = linked_on(beat);
    Doubts doubts{.written_notes = written_between(beat - kOnBeatSeconds, beat + kOnBeatSeconds),
                  .linked_notes = static_cast<int>(linked.size()),
                  .missing_share_around = missing_share_around(beat),
                  .extra_share_around = extra_share_around(carried)};
    if (linked.empty()) return doubts;
    const auto [first, last] = std::ranges::minmax(linked, {}, &TimePair::performance_seconds);
    doubts.spread_seconds = last.performance_seconds - first.performance_seconds;
    return doubts;
  }

 private:
  std::span<const TimePair> linked_between(double from_seconds, double to_seconds) const {
    return {std::ranges::lower_bound(onsets_, from_seconds, {}, &TimePair::reference_seconds),
            std::ranges::upper_bound(onsets_, to_seconds, {}, &TimePair::reference_seconds)};
  }

  std::span<const TimePair> linked_on(double beat) const {
    return linked_between(beat - kOnBeatSeconds, beat + kOnBeatSeconds);
  }

  int written_between(double from_seconds, double to_seconds) const {
    return first_note_from(reference_, std::nextafter(to_seconds, HUGE_VAL)) -
           first_note_from(reference_, from_seconds);
  }

  double nearest_onset(double seconds) const {
    const auto [earlier, later] = notes_around(performance_, seconds, 1);
    const double before = performance_[earlier].onset_seconds;
    const double after = performance_[later].onset_seconds;
    return seconds - before < after - seconds ? before : after;
  }

  double missing_share_around(double beat) const {
    const auto [first, last] = notes_around(reference_, beat, kNeighbourNotes);
    const double from = reference_[first].onset_seconds;
    const double to = reference_[last].onset_seconds;
    return 1 - static_cast<double>(linked_between(from, to).size()) / written_between(from, to);
  }

  double extra_share_around(double carried) const {
    const auto [first, last] = notes_around(performance_, carried, kNeighbourNotes);
    const auto linked = std::ranges::upper_bound(links_, last, {}, &NoteLink::performance) -
                        std::ranges::lower_bound(links_, first, {}, &NoteLink::performance);
    return 1 - static_cast<double>(linked) / (last - first + 1);
  }

  std::span<const NoteLink> links_;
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
void fill_gaps(std::span<const Beat> beats, std::span<double> cells) {
  int from = -1;
  for (int to = 0; to < std::ssize(cells); ++to) {
    if (is_missing(cells[to])) continue;
    for (int beat = from + 1; from >= 0 && beat < to; ++beat) {
      const double share =
          (beats[beat].seconds - beats[from].seconds) / (beats[to].seconds - beats[from].seconds);
      cells[beat] = cells[from] + share * (cells[to] - cells[from]);
    }
    from = to;
  }
}

/// Empties the cells that are out of order, or too early.
void keep_order(std::span<double> cells, double earliest_seconds) {
  std::ranges::replace_if(cells, [&](double seconds) { return seconds < earliest_seconds; }, kMissing);
  std::vector<double> ordered(cells.size(), kMissing);
  for (const int index : longest_increasing(cells)) ordered[index] = cells[index];
  std::ranges::copy(ordered, cells.begin());
}

/// Scores and annotators space silent beats evenly between the sounded ones, whatever is played in between,
/// and so does this where the reference does.
void carry_stretch(const Carrier& carrier, std::span<const Beat> beats, double earliest_seconds,
                   std::span<double> cells) {
  for (std::size_t index = 0; index < beats.size(); ++index)
    if (!(is_evenly_spaced(beats, index) && carrier.is_silent(beats[index].seconds)))
      cells[index] = carrier.carry(beats[index].seconds);
  keep_order(cells, earliest_seconds);
  fill_gaps(beats, cells);
}

float confidence_in(const Carrier& carrier, std::span<const Beat> beats, std::span<const double> cells,
                    std::size_t index) {
  Doubts doubts = carrier.doubts(beats[index].seconds, cells[index]);
  if (index > 0 && index + 1 < beats.size()) {
    const auto ratio_after = [&](std::size_t at) {
      return (cells[at + 1] - cells[at]) / (beats[at + 1].seconds - beats[at].seconds);
    };
    if (const double kink = std::log(ratio_after(index) / ratio_after(index - 1)); !is_missing(kink))
      doubts.kink = kink;
  }
  return std::min(confidence_from(doubts), beats[index].confidence);
}

}  // namespace

CarriedBeats carry_beats(const Beats& beats, const Sequence& reference, const Sequence& performance,
                         const Alignment& alignment) {
  CarriedBeats carried{std::vector<double>(beats.size(), kMissing), std::vector<float>(beats.size())};
  if (alignment.segments.empty()) return carried;
  std::vector<Stretch> all;
  all.reserve(alignment.segments.size());
  for (const Segment& segment : alignment.segments)
    all.push_back(stretch_of(beats, reference.notes, segment, static_cast<int>(all.size())));
  int previous_end = -1;
  double earliest_seconds = 0;
  for (const auto& [index, first, end] : choose_stretches(all)) {
    const Carrier carrier(links_of(alignment, alignment.segments[index]), reference.notes, performance.notes);
    const auto own_beats = std::span(beats).subspan(first, end - first);
    const auto cells = std::span(carried.seconds).subspan(first, end - first);
    carry_stretch(carrier, own_beats, earliest_seconds, cells);
    for (int beat = first; beat < end; ++beat) {
      if (is_missing(carried.seconds[beat])) continue;
      carried.confidence[beat] = confidence_in(carrier, own_beats, cells, beat - first);
      earliest_seconds = carried.seconds[beat] + kOnBeatSeconds;
    }
    if (first == previous_end && first > 0 && !is_missing(cells.front())) {
      carried.seconds[first - 1] = kMissing;
      carried.confidence[first - 1] = 0;
    }
    previous_end = end;
  }
  return carried;
}

}  // namespace agogic
