#include "core/learned/tracker.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/learned/bars.hpp"
#include "core/learned/beat_path.hpp"
#include "core/learned/confidence.hpp"
#include "core/learned/levels.hpp"
#include "core/learned/network.hpp"
#include "core/learned/own_map.hpp"

namespace agogic {
namespace {

using namespace learned;

/// The fixed beats and the start, in strictly increasing time.
Beats constraints_of(const LearnedOptions& options) {
  Beats fixed = options.fixed;
  if (options.start) {
    const auto [first, second] = *options.start;
    if (!(first < second)) throw InputError("The second beat of the start must come after the first.");
    fixed.insert(fixed.end(), {Beat{first}, Beat{second}});
  }
  for (Beat& beat : fixed) {
    if (!std::isfinite(beat.seconds)) throw InputError("A fixed beat needs a time in seconds.");
    beat = {beat.seconds, beat.position == 1 ? 1 : 0, 1};
  }
  std::ranges::stable_sort(fixed, {},
                           [](const Beat& beat) { return std::pair(beat.seconds, -beat.position); });
  fixed.erase(std::ranges::unique(fixed, {}, &Beat::seconds).begin(), fixed.end());
  return fixed;
}

Beats find_beats(const BeatEvidence& evidence, const Beats& fixed, PathConstraints constraints) {
  constraints.fixed_seconds = times_of(fixed);
  Beats beats;
  for (const double seconds : best_beat_path(evidence, constraints)) beats.push_back({seconds});
  const std::vector<float> chances = confidences(beats, evidence);
  for (std::size_t index = 0; index < beats.size(); ++index) beats[index].confidence = chances[index];
  for (const Beat& beat : fixed) *std::ranges::lower_bound(beats, beat.seconds, {}, &Beat::seconds) = beat;
  number_beats(beats, evidence);
  return beats;
}

/// The result at one level, with the others, given beats at the level found.
LearnedTracking tracking_from(const Beats& found, BeatLevel level, const Beats& fixed,
                              const BeatEvidence& evidence, const LearnedOptions& options) {
  const auto beats_at = [&](BeatLevel wanted) {
    Beats beats = with_fixed_beats(at_level(found, wanted, evidence), fixed);
    if (options.start)
      std::erase_if(beats, [&](const Beat& beat) {
        return beat.seconds < (*options.start)[1] &&
               !std::ranges::binary_search(fixed, beat.seconds, {}, &Beat::seconds);
      });
    return beats;
  };
  LearnedTracking tracking{beats_at(level)};
  tracking.beats_per_bar = commonest_bar(tracking.beats);
  for (const BeatLevel other : natural_levels(found, evidence)) {
    if (other == level) continue;
    Beats beats = beats_at(other);
    if (beats.size() >= 2)
      tracking.other_levels.push_back(
          {other, name_of(other), plausibility(beats, evidence), std::move(beats)});
  }
  std::ranges::stable_sort(tracking.other_levels, std::greater{}, &OtherLevel::plausibility);
  return tracking;
}

/// Two starting beats choose the level, unless one is named.
bool starts_level(const LearnedOptions& options) {
  return options.start && options.level == BeatLevel::kFound;
}

/// The beats at the level that the network hears, found so that `level` will pass through the fixed beats.
Beats find_beats_for(BeatLevel level, const BeatEvidence& evidence, Beats fixed,
                     const LearnedOptions& options) {
  const double rate = beats_per_found_beat(level);
  // A beat of a faster level need not be one that the network hears, unless it begins a bar.
  if (rate > 1) std::erase_if(fixed, [](const Beat& beat) { return beat.position != 1; });
  PathConstraints constraints;
  if (starts_level(options)) {
    constraints.expected_period_seconds = rate * ((*options.start)[1] - (*options.start)[0]);
    if (rate == 1) constraints.only_fixed_until_seconds = (*options.start)[1];
  }
  Beats found = find_beats(evidence, fixed, constraints);
  if (rate >= 1 || fixed.empty()) return found;
  // A slower level keeps the downbeats, so a fixed beat that it would drop becomes one.
  const Beats slower = at_level(found, level, evidence);
  for (Beat& beat : fixed)
    if (!std::ranges::binary_search(slower, beat.seconds, {}, &Beat::seconds)) beat.position = 1;
  return find_beats(evidence, fixed, constraints);
}

}  // namespace

BeatEvidence beat_evidence(const Sequence& sequence) { return run_network(sequence, built_in_weights()); }

LearnedTracking decode_beats(const BeatEvidence& evidence, const LearnedOptions& options) {
  const Beats fixed = constraints_of(options);
  const BeatLevel level = starts_level(options)
                              ? level_of_start(find_beats(evidence, {}, {}), *options.start, evidence)
                              : options.level;
  return tracking_from(find_beats_for(level, evidence, fixed, options), level, fixed, evidence, options);
}

bool tempo_map_carries_beat(const Sequence& sequence) {
  return !beats_from_own_map(sequence, beat_evidence(sequence)).empty();
}

LearnedTracking track_learned(const Sequence& sequence, const LearnedOptions& options) {
  const BeatEvidence evidence = beat_evidence(sequence);
  const Beats found = options.use_own_tempo_map ? beats_from_own_map(sequence, evidence) : Beats{};
  if (found.empty()) return decode_beats(evidence, options);
  const Beats fixed = constraints_of(options);
  const BeatLevel level =
      starts_level(options) ? level_of_start(found, *options.start, evidence) : options.level;
  LearnedTracking tracking = tracking_from(found, level, fixed, evidence, options);
  tracking.used_own_tempo_map = true;
  return tracking;
}

}  // namespace agogic
