#include "core/check/check.hpp"

#include "core/beats/events.hpp"

namespace agogic {

TrackOptions track_options_for(const Performance& performance, Tracker tracker, const CheckOptions& options) {
  TrackOptions own = options.tracking;
  own.tracker = tracker;
  own.online = own.online && tracker == Tracker::kKalman;
  own.fixed.clear();
  own.start.reset();
  if (options.protocol == Protocol::kInduced) return own;
  // A faulty opening must not stop the check: the start is the first pair of beats that gives a tempo.
  const Beats& beats = performance.annotated;
  for (std::size_t i = 1; i < beats.size() && !own.start; ++i)
    if (const std::array start{beats[i - 1].seconds, beats[i].seconds}; is_usable_start(start))
      own.start = start;
  return own;
}

CheckRow check_performance(const Performance& performance, const CheckOptions& options,
                           const std::map<Tracker, Beats>& tracked) {
  const Sequence* sequence = performance.sequence.get();
  const std::vector<Event> events = sequence ? find_events(*sequence) : std::vector<Event>{};
  CheckRow row{.id = performance.id,
               .name = performance.name,
               .path = performance.path,
               .note_count = sequence ? static_cast<int>(sequence->notes.size() + sequence->drums.size()) : 0,
               .beat_count = static_cast<int>(performance.annotated.size()),
               .naive = measure(performance.annotated, naive_beats(events), options.measuring),
               .difficulty = difficulty(times_of(performance.annotated), event_times(events)),
               .faults = find_faults(performance),
               .digest = digest_of(performance)};
  for (const Tracker tracker : options.trackers) {
    Beats beats;
    if (const auto known = tracked.find(tracker); known != tracked.end())
      beats = known->second;
    else if (sequence && !performance.annotated.empty())
      beats = track(*sequence, track_options_for(performance, tracker, options));
    row.scores.push_back({tracker, measure(performance.annotated, beats, options.measuring)});
  }
  return row;
}

std::vector<std::vector<Fault>> collection_faults(std::span<const CheckRow> rows) {
  std::vector<Digest> digests;
  digests.reserve(rows.size());
  for (const CheckRow& row : rows) digests.push_back(row.digest);
  return find_collection_faults(digests);
}

}  // namespace agogic
