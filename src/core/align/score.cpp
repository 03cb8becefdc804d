#include "core/align/score.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace agogic {
namespace {

/// Notation programs round tuplets to a tick or two of 480 a quarter.
constexpr double kSlackQuarters = 1.0 / 320;
/// Fewer onsets than this lie on the grid by luck too often.
constexpr int kFewestOnsets = 8;
/// Bounds the output where a few bytes state hours of 64th-note beats.
constexpr std::size_t kMostBeats = 1'000'000;

/// The last item whose `key` is at most `value`, or else the first.
template <typename Item>
const Item& in_force(const std::vector<Item>& items, double Item::* key, double value) {
  const auto after = std::ranges::upper_bound(items, value, {}, key);
  return after == items.begin() ? *after : *std::prev(after);
}

double quarters_from_seconds(const TempoMap& map, double seconds) {
  const TempoChange& tempo = in_force(map.tempi, &TempoChange::seconds, seconds);
  if (tempo.seconds_per_quarter <= 0) return tempo.quarters;
  return tempo.quarters + (seconds - tempo.seconds) / tempo.seconds_per_quarter;
}

double seconds_from_quarters(const TempoMap& map, double quarters) {
  const TempoChange& tempo = in_force(map.tempi, &TempoChange::quarters, quarters);
  return tempo.seconds + (quarters - tempo.quarters) * tempo.seconds_per_quarter;
}

bool has_clock(const Sequence& sequence) {
  return sequence.tempo_map.ticks_per_quarter > 0 && !sequence.tempo_map.tempi.empty() &&
         !(sequence.notes.empty() && sequence.drums.empty());
}

/// On a 32nd note or a 32nd-note triplet.
bool is_on_grid(double quarters) {
  const auto is_near = [&](double steps) {
    return std::abs(quarters - std::rint(quarters * steps) / steps) <= kSlackQuarters;
  };
  return is_near(8) || is_near(12);
}

/// The share of all ticks that are on the grid, which is large in a file with few ticks to the quarter.
double chance_on_grid(int ticks_per_quarter) {
  int hits = 0;
  for (int tick = 0; tick < ticks_per_quarter; ++tick) hits += is_on_grid(1.0 * tick / ticks_per_quarter);
  return 1.0 * hits / ticks_per_quarter;
}

/// A stretch under one time signature.
struct Section {
  MetreChange metre;
  double end_quarters = 0;

  double length() const { return end_quarters - metre.quarters; }
  double bar_length() const { return 4.0 * metre.numerator / metre.denominator; }
  int beats_per_bar() const {
    return metre.numerator > 3 && metre.numerator % 3 == 0 ? metre.numerator / 3 : metre.numerator;
  }
  double beat_length() const { return bar_length() / beats_per_bar(); }
  /// Notation programs write an upbeat, a cadenza or half of a split bar as one bar with a signature of its
  /// own.
  bool is_single_bar() const { return length() < bar_length() + kSlackQuarters; }
};

std::vector<Section> sections_of(const TempoMap& map, double end_quarters) {
  std::vector<Section> sections{{MetreChange{}, end_quarters}};
  for (const MetreChange& metre : map.metres) {
    if (metre.numerator <= 0 || metre.denominator <= 0 || metre.quarters >= end_quarters) continue;
    sections.back().end_quarters = metre.quarters;
    if (sections.back().length() < kSlackQuarters) sections.pop_back();
    sections.push_back({metre, end_quarters});
  }
  return sections;
}

/// For each section, the one whose metre is felt there: itself, unless it is a single odd bar.
std::vector<Section> prevailing_metres(const std::vector<Section>& sections) {
  const auto regular = std::ranges::find_if_not(sections, &Section::is_single_bar);
  Section prevailing = regular == sections.end() ? sections.back() : *regular;
  std::vector<Section> metres;
  for (const Section& section : sections) {
    if (!section.is_single_bar()) prevailing = section;
    metres.push_back(prevailing);
  }
  return metres;
}

/// Joins the halves of split bars, and moves the start of an upbeat back to where its whole bar would begin.
std::vector<Section> regular_sections(const std::vector<Section>& sections) {
  const std::vector<Section> metres = prevailing_metres(sections);
  std::vector<Section> regular;
  for (std::size_t index = 0; index < sections.size(); ++index) {
    Section section{metres[index].metre, sections[index].end_quarters};
    section.metre.quarters = sections[index].metre.quarters;
    const double lacking = section.bar_length() - section.length();
    if (lacking > kSlackQuarters && index + 1 < sections.size()) {
      if (index == 0) {
        section.metre.quarters -= lacking;
      } else if (std::abs(sections[index + 1].length() - lacking) < kSlackQuarters) {
        section.end_quarters = sections[++index].end_quarters;
      }
    }
    regular.push_back(section);
  }
  return regular;
}

std::pair<double, double> first_and_last_onset(const Sequence& sequence) {
  std::vector<double> ends;
  for (const std::vector<Note>* notes : {&sequence.notes, &sequence.drums})
    if (!notes->empty()) ends.insert(ends.end(), {notes->front().onset_seconds, notes->back().onset_seconds});
  return {std::ranges::min(ends), std::ranges::max(ends)};
}

}  // namespace

bool is_quantised(const Sequence& sequence) {
  if (!has_clock(sequence)) return false;
  const TempoMap& map = sequence.tempo_map;
  const std::vector<Note>& notes = sequence.notes.empty() ? sequence.drums : sequence.notes;
  int hits = 0;
  int onsets = 0;
  double previous_seconds = -1;
  for (const Note& note : notes) {
    const double quarters = quarters_from_seconds(map, note.onset_seconds);
    const double bar_line =
        map.metres.empty() ? 0 : in_force(map.metres, &MetreChange::quarters, quarters).quarters;
    hits += is_on_grid(quarters - bar_line);
    onsets += note.onset_seconds != std::exchange(previous_seconds, note.onset_seconds);
  }
  // Halfway from chance to all.
  return onsets >= kFewestOnsets && 2.0 * hits / notes.size() >= 1 + chance_on_grid(map.ticks_per_quarter);
}

Beats beats_from_tempo_map(const Sequence& sequence) {
  if (!has_clock(sequence)) return {};
  const TempoMap& map = sequence.tempo_map;
  const auto [first_seconds, last_seconds] = first_and_last_onset(sequence);
  const double first = quarters_from_seconds(map, first_seconds) - kSlackQuarters;
  const double end = quarters_from_seconds(map, last_seconds) + 2 * kSlackQuarters;
  Beats beats;
  for (const Section& section : regular_sections(sections_of(map, end))) {
    double count = std::max(0.0, std::ceil((first - section.metre.quarters) / section.beat_length()));
    for (std::size_t room = kMostBeats - beats.size(); room > 0; --room, ++count) {
      const double quarters = section.metre.quarters + count * section.beat_length();
      if (quarters > section.end_quarters - kSlackQuarters) break;
      const double seconds = std::max(0.0, seconds_from_quarters(map, quarters));
      if (beats.empty() || seconds > beats.back().seconds)
        beats.push_back({seconds, 1 + static_cast<int>(std::fmod(count, section.beats_per_bar()))});
    }
  }
  return beats;
}

}  // namespace agogic
