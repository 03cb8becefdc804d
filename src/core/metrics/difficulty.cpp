#include "core/metrics/difficulty.hpp"

#include "core/base/statistics.hpp"
#include "core/metrics/matching.hpp"

namespace agogic {

Difficulty difficulty(std::span<const double> beats, std::span<const double> events) {
  Difficulty result;
  if (beats.size() < 2) return result;
  const std::vector<double> intervals = differences(beats);
  result.mean_interval_seconds = mean(intervals);
  result.deviation_seconds = standard_deviation(intervals);
  result.deviation_share = result.deviation_seconds / result.mean_interval_seconds;
  if (events.empty()) return result;

  result.beats_with_event = match_beats(beats, events).hits;
  result.empty_beats = static_cast<int>(beats.size()) - result.beats_with_event;
  result.off_beat_events = static_cast<int>(events.size()) - result.beats_with_event;
  const double unmatched = result.empty_beats + result.off_beat_events;
  result.rci = unmatched / (result.beats_with_event + unmatched);
  return result;
}

}  // namespace agogic
