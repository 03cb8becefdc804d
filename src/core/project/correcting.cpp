#include "core/project/correcting.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/statistics.hpp"
#include "core/beats/events.hpp"
#include "core/metrics/matching.hpp"

namespace agogic {
namespace {

/// Beats that are closer are one beat.
constexpr double kLeastGapSeconds = 0.05;
/// Slower than any pulse that can be tapped: a longer wait starts a new series.
constexpr double kLongestTapSeconds = 4;

void fix(Correction& correction, std::size_t index) {
  Beat& beat = correction.beats[index];
  beat.confidence = 1;
  auto& fixed = correction.fixed_seconds;
  if (!is_fixed(correction, beat)) fixed.insert(std::ranges::lower_bound(fixed, beat.seconds), beat.seconds);
}

/// Numbers the beats after each downbeat, and an upbeat from its first beat.
void count_bars(Beats& beats) {
  for (std::size_t i = 1; i < beats.size(); ++i)
    if (beats[i].position != 1 && beats[i - 1].position != 0) beats[i].position = beats[i - 1].position + 1;
}

/// The median length of a bar; 0 with fewer than two downbeats.
int usual_bar(const Beats& beats) {
  std::vector<double> downbeats;
  for (std::size_t i = 0; i < beats.size(); ++i)
    if (beats[i].position == 1) downbeats.push_back(i);
  return downbeats.size() < 2 ? 0 : std::lround(median(differences(downbeats)));
}

}  // namespace

bool is_fixed(const Correction& correction, const Beat& beat) {
  return std::ranges::binary_search(correction.fixed_seconds, beat.seconds);
}

double snap_to_onset(const Sequence& sequence, double seconds, double reach_seconds) {
  const std::vector<double> onsets = event_times(find_events(sequence));
  if (onsets.empty()) return seconds;
  const double nearest = onsets[nearest_indices(onsets, {&seconds, 1}).front()];
  return std::abs(nearest - seconds) <= reach_seconds ? nearest : seconds;
}

double neighbouring_onset(const Sequence* sequence, double seconds, bool later) {
  constexpr double kStepSeconds = 0.02;
  const double stepped = seconds + (later ? kStepSeconds : -kStepSeconds);
  const std::vector<double> onsets =
      sequence != nullptr ? event_times(find_events(*sequence)) : std::vector<double>{};
  const auto next = std::ranges::lower_bound(onsets, stepped);
  if (later) return next == onsets.end() ? stepped : *next;
  return next == onsets.begin() ? stepped : *(next - 1);
}

std::size_t move_beat(Correction& correction, std::size_t index, double seconds) {
  Beats& beats = correction.beats;
  const double earliest = index > 0 ? beats[index - 1].seconds + kLeastGapSeconds : 0;
  const double latest = index + 1 < beats.size() ? beats[index + 1].seconds - kLeastGapSeconds : INFINITY;
  std::erase(correction.fixed_seconds, beats[index].seconds);
  if (earliest <= latest) beats[index].seconds = std::clamp(seconds, earliest, latest);
  fix(correction, index);
  return index;
}

std::size_t add_beat(Correction& correction, double seconds) {
  Beats& beats = correction.beats;
  seconds = std::max(seconds, 0.0);
  auto place = std::ranges::lower_bound(beats, seconds - kLeastGapSeconds, {}, &Beat::seconds);
  if (place == beats.end() || place->seconds >= seconds + kLeastGapSeconds) {
    // A new first beat counts back from the one after it.
    const int next = place == beats.begin() && !beats.empty() ? place->position : 0;
    place = beats.insert(place, {seconds, next == 1 ? usual_bar(beats) : std::max(next - 1, 0)});
  }
  const std::size_t index = place - beats.begin();
  fix(correction, index);
  count_bars(beats);
  return index;
}

std::size_t tap_beat(Correction& correction, double seconds, std::optional<double> previous_tap_seconds) {
  const double period = seconds - previous_tap_seconds.value_or(-INFINITY);
  const bool in_series = period > kLeastGapSeconds && period < kLongestTapSeconds;
  const double reach = in_series ? 0.3 * period : 0.15;
  const double from = in_series ? *previous_tap_seconds : seconds - reach;
  bool downbeat = false;
  std::erase_if(correction.beats, [&](const Beat& beat) {
    downbeat |= beat.position == 1 && std::abs(beat.seconds - seconds) < reach;
    return beat.seconds > from && beat.seconds < seconds + reach;
  });
  std::erase_if(correction.fixed_seconds,
                [&](double fixed) { return fixed > from && fixed < seconds + reach; });
  const std::size_t index = add_beat(correction, seconds);
  if (downbeat) correction.beats[index].position = 1;
  count_bars(correction.beats);
  return index;
}

void delete_beat(Correction& correction, std::size_t index) {
  Beats& beats = correction.beats;
  std::erase(correction.fixed_seconds, beats[index].seconds);
  if (beats[index].position == 1 && index > 0 && index + 1 < beats.size()) beats[index + 1].position = 1;
  beats.erase(beats.begin() + index);
  count_bars(beats);
}

void set_downbeat(Correction& correction, std::size_t index) {
  Beats& beats = correction.beats;
  const auto starts_bar = [](const Beat& beat) { return beat.position == 1; };
  const auto before =
      std::find_if(std::make_reverse_iterator(beats.begin() + index), beats.rend(), starts_bar);
  int length = usual_bar(beats);
  // The second downbeat that the user sets gives the metre.
  if (length == 0 && before != beats.rend()) length = index - (beats.rend() - before - 1);
  for (std::size_t i = index; i < beats.size(); ++i) {
    if (i > index && starts_bar(beats[i]) && is_fixed(correction, beats[i])) break;
    beats[i].position = 1 + (length > 0 ? (i - index) % length : i - index);
  }
  if (before == beats.rend() && length > 0)
    for (std::size_t i = 0; i < index; ++i) beats[i].position = length - (index - i - 1) % length;
  fix(correction, index);
  count_bars(beats);
}

Beats fixed_beats(const Correction& correction) {
  Beats fixed;
  for (const Beat& beat : correction.beats)
    if (is_fixed(correction, beat)) fixed.push_back({beat.seconds, beat.position == 1 ? 1 : 0});
  return fixed;
}

}  // namespace agogic
