#include "core/timing/phrases.hpp"

#include <algorithm>
#include <cstdint>
#include <map>

#include "core/base/error.hpp"
#include "core/base/statistics.hpp"
#include "core/timing/tempo.hpp"

namespace agogic {
namespace {

int commonest(const std::vector<int>& values) {
  std::map<int, int> counts;
  for (const int value : values) ++counts[value];
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

struct Bars {
  std::vector<int> downbeats;  ///< Columns; never empty.
  int usual_beats = 4;
};

/// A grid that marks no bars is counted in fours.
Bars bars_of(const BeatGrid& grid) {
  Bars bars;
  std::vector<int> lengths;
  for (int column = 0; column < std::ssize(grid.columns); ++column) {
    if (grid.columns[column].beat != 1 || grid.columns[column].bar == 0) continue;
    if (!bars.downbeats.empty()) lengths.push_back(column - bars.downbeats.back());
    bars.downbeats.push_back(column);
  }
  if (lengths.empty()) return {.downbeats = {0}};
  bars.usual_beats = commonest(lengths);
  return bars;
}

/// Bars of the usual length go on past the last downbeat.
std::int64_t downbeat_of(const Bars& bars, std::int64_t bar) {
  const std::int64_t marked = std::min<std::int64_t>(bar, std::ssize(bars.downbeats) - 1);
  return bars.downbeats[marked] + (bar - marked) * bars.usual_beats;
}

/// Every phrase begins as far from its downbeat as the first does, so each keeps its upbeat.
std::vector<std::int64_t> regular_boundaries(const BeatGrid& grid, const PhraseOptions& options) {
  if (options.start < 0) throw InputError("Phrases cannot start before the first beat.");
  if (options.beats == 0 ? options.bars < 1 : options.beats < 2)
    throw InputError("A phrase must be at least two beats or one bar long.");
  const Bars bars = bars_of(grid);
  std::int64_t bar = std::ranges::lower_bound(bars.downbeats, options.start) - bars.downbeats.begin();
  std::vector<std::int64_t> boundaries{options.start};
  for (; boundaries.back() < std::ssize(grid.columns) - 1; bar += options.bars) {
    const auto beats = downbeat_of(bars, bar + options.bars) - downbeat_of(bars, bar);
    boundaries.push_back(boundaries.back() + (options.beats > 0 ? options.beats : beats));
  }
  return boundaries;
}

std::vector<std::int64_t> given_boundaries(const std::vector<int>& boundaries) {
  if (boundaries.size() < 2)
    throw InputError("Give at least two phrase boundaries: where the first phrase begins and where it ends.");
  if (boundaries.front() < 0 ||
      std::ranges::adjacent_find(boundaries, std::greater_equal{}) != boundaries.end())
    throw InputError("Each phrase boundary must come after the one before it.");
  return {boundaries.begin(), boundaries.end()};
}

/// How much slower the median performance is at each beat than around it, in log tempo.
std::vector<double> slowing_curve(const BeatGrid& grid, int bar_beats) {
  std::vector<double> slowing = tempo_curves(grid).median_bpm;
  for (double& value : slowing) value = -std::log(value);
  const auto surroundings = moving_average(slowing, 8 * bar_beats);
  std::map<int, std::vector<double>> by_beat;
  for (std::size_t column = 0; column < slowing.size(); ++column) {
    slowing[column] -= surroundings[column];
    if (!is_missing(slowing[column])) by_beat[grid.columns[column].beat].push_back(slowing[column]);
  }
  // A beat that is long in every bar is the dance's rhythm, not the end of a phrase.
  std::map<int, double> lilt;
  for (const auto& [beat, values] : by_beat) lilt[beat] = mean(values);
  for (std::size_t column = 0; column < slowing.size(); ++column)
    slowing[column] -= lilt[grid.columns[column].beat];
  return slowing;
}

/// The mean of the last two intervals of each phrase.
std::vector<double> slowing_at_ends(const std::vector<double>& slowing, int beats, int start) {
  std::vector<double> ends;
  for (int end = start + beats; end < std::ssize(slowing); end += beats)
    ends.push_back((slowing[end - 2] + slowing[end - 1]) / 2);
  return known_values(std::move(ends));
}

}  // namespace

std::vector<Phrase> cut_phrases(const BeatGrid& grid, const PhraseOptions& options) {
  const auto boundaries =
      options.boundaries.empty() ? regular_boundaries(grid, options) : given_boundaries(options.boundaries);
  std::vector<Phrase> phrases;
  for (std::size_t i = 0; i + 1 < boundaries.size(); ++i) {
    const std::int64_t first = boundaries[i];
    const std::int64_t last = std::min<std::int64_t>(boundaries[i + 1], std::ssize(grid.columns) - 1);
    const std::int64_t beats = boundaries[i + 1] - first;
    if (last - first >= kPlayedShare * beats)
      phrases.push_back({static_cast<int>(first), static_cast<int>(last), static_cast<int>(beats)});
  }
  if (phrases.empty())
    throw InputError("Not one phrase fits into the piece's " + std::to_string(grid.columns.size()) +
                     " beats. Choose shorter phrases or an earlier start.");
  return phrases;
}

int common_length(const std::vector<Phrase>& phrases) {
  std::vector<int> lengths;
  lengths.reserve(phrases.size());
  for (const Phrase& phrase : phrases) lengths.push_back(phrase.beats);
  return std::clamp(commonest(lengths), 2, kLongestShape);
}

std::optional<PhraseSuggestion> suggest_phrases(const BeatGrid& grid) {
  // In standard errors. About one of the two dozen candidates would pass 1.7 by chance.
  constexpr double kClear = 2.5;
  constexpr double kAudibleSlowing = 0.02;
  const Bars bars = bars_of(grid);
  const int bar_beats = std::clamp(bars.usual_beats, 1, kLongestShape);
  const auto slowing = slowing_curve(grid, bar_beats);
  const double spread = standard_deviation(slowing_at_ends(slowing, 2, 0));
  std::optional<PhraseSuggestion> best;
  double best_evidence = kClear;
  for (const int length_bars : {2, 3, 4, 6, 8}) {
    const int beats = length_bars * bar_beats;
    for (int start = 0; start < beats; ++start) {
      const bool like_the_opening = start % bar_beats == 0;
      if (!like_the_opening && (start - bars.downbeats.front()) % bar_beats != 0) continue;
      const auto ends = slowing_at_ends(slowing, beats, start);
      // The mean, unless it is owed to a few long pauses.
      const double typical = std::min(mean(ends), 2 * median(ends));
      const double evidence = typical / spread * std::sqrt(ends.size());
      if (ends.size() < 3 || typical < kAudibleSlowing || !(evidence > best_evidence)) continue;
      best_evidence = evidence;
      best = {beats, start, 1 - std::exp(-mean(ends))};
    }
  }
  return best;
}

}  // namespace agogic
