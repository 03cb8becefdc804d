#include "core/learned/tracker.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/learned/bars.hpp"
#include "core/learned/beat_path.hpp"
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
    std::erase_if(fixed, [&](const Beat& beat) { return beat.seconds < second && beat.seconds != first; });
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

Beats find_beats(const BeatEvidence& evidence, const Beats& fixed, bool fixed_start) {
  const std::vector<PathBeat> path = best_beat_path(evidence, times_of(fixed), fixed_start);
  Beats beats;
  auto next_fixed = fixed.begin();
  for (const PathBeat& beat : path) {
    const bool is_fixed = next_fixed != fixed.end() && next_fixed->seconds == beat.seconds;
    beats.push_back(is_fixed ? *next_fixed++
                             : Beat{beat.seconds, 0, beat.chord < 0 ? 0.5F : evidence[beat.chord].beat});
  }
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
        return beat.seconds < (*options.start)[1] && beat.seconds != (*options.start)[0];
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

BeatLevel level_asked(const Beats& found, const LearnedOptions& options) {
  if (!options.start || options.level != BeatLevel::kFound) return options.level;
  return level_with_period(found, (*options.start)[1] - (*options.start)[0]);
}

}  // namespace

BeatEvidence beat_evidence(const Sequence& sequence) { return run_network(sequence, built_in_weights()); }

LearnedTracking decode_beats(const BeatEvidence& evidence, const LearnedOptions& options) {
  Beats fixed = constraints_of(options);
  const BeatLevel level =
      options.start ? level_asked(find_beats(evidence, {}, false), options) : options.level;
  // A beat of a faster level need not be one of the level that the search follows, unless it begins a bar.
  Beats searched = fixed;
  if (level == BeatLevel::kDouble || level == BeatLevel::kTriple)
    std::erase_if(searched, [](const Beat& beat) { return beat.position != 1; });
  const Beats found = find_beats(evidence, searched, options.start && level == BeatLevel::kFound);
  return tracking_from(found, level, fixed, evidence, options);
}

bool tempo_map_carries_beat(const Sequence& sequence) {
  return !beats_from_own_map(sequence, beat_evidence(sequence)).empty();
}

LearnedTracking track_learned(const Sequence& sequence, const LearnedOptions& options) {
  const BeatEvidence evidence = beat_evidence(sequence);
  const Beats found = options.use_own_tempo_map ? beats_from_own_map(sequence, evidence) : Beats{};
  if (found.empty()) return decode_beats(evidence, options);
  LearnedTracking tracking =
      tracking_from(found, level_asked(found, options), constraints_of(options), evidence, options);
  tracking.used_own_tempo_map = true;
  return tracking;
}

}  // namespace agogic
