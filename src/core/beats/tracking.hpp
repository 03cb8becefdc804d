// The one door to the three beat trackers.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/base/music.hpp"
#include "core/beats/kalman_parameters.hpp"
#include "core/beats/salience.hpp"

namespace agogic {

enum class Tracker { kLearned, kAgents, kKalman };
inline constexpr std::array kTrackers{Tracker::kLearned, Tracker::kAgents, Tracker::kKalman};

/// "learned", "agents" or "kalman".
std::string_view name_of(Tracker tracker);

/// kPaper is the multi-agent tracker as Dixon (2001) published it. The other trackers have no presets.
enum class Preset { kDefault, kPaper };

struct TrackOptions {
  Tracker tracker = Tracker::kLearned;
  /// Only for the Kalman tracker. Each beat is then final 70 ms after it falls, and has no place in the bar.
  bool online = false;
  /// The times of the first two beats, which set the phase and the metrical level.
  std::optional<std::array<double, 2>> start;
  Preset preset = Preset::kDefault;
  /// For the agents and the off-line Kalman tracker. Unset: kFitted, or kAdditive in the paper's preset.
  std::optional<Salience> salience;
  /// Unset: the parameters fitted on ASAP. See `fit_kalman`.
  std::optional<KalmanParameters> kalman;
  /// Beats that the result contains exactly, with their positions in the bar where those are not 0.
  Beats fixed;

  bool operator==(const TrackOptions&) const = default;
};

/// Whether the second beat comes 0.1 to 10 s after the first.
inline bool is_usable_start(const std::array<double, 2>& start) {
  return start[1] - start[0] >= 0.1 && start[1] - start[0] <= 10;
}

/// Empty only where there are no notes and no given beats. A silence of more than 16 beats is left empty.
/// Throws InputError for a start that is no tempo, and for `online` with another tracker than Kalman's.
Beats track(const Sequence& sequence, const TrackOptions& options = {});

}  // namespace agogic
