#include "core/beats/tracking.hpp"

#include <utility>

#include "core/base/error.hpp"
#include "core/beats/agents.hpp"
#include "core/beats/kalman.hpp"
#include "core/learned/tracker.hpp"

namespace agogic {

std::string_view name_of(Tracker tracker) {
  constexpr std::array<std::string_view, kTrackers.size()> kNames{"learned", "agents", "kalman"};
  return kNames[std::to_underlying(tracker)];
}

Beats track(const Sequence& sequence, const TrackOptions& options) {
  if (options.online && options.tracker != Tracker::kKalman)
    throw InputError("Only the Kalman tracker works on-line.");
  check_given_beats(options);
  if (options.tracker == Tracker::kLearned)
    return track_learned(sequence, {.fixed = options.fixed, .start = options.start}).beats;
  const Onsets onsets = find_onsets(sequence, options);
  if (options.tracker == Tracker::kKalman) return track_kalman(onsets, options).beats;
  return beats_along(run_agents(onsets, options.preset).winning_path(), onsets);
}

}  // namespace agogic
