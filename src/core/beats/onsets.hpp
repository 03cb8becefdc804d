// What the agents and the Kalman tracker hear of a performance.
#pragma once

#include <optional>
#include <vector>

#include "core/beats/tracking.hpp"
#include "core/beats/tuning.hpp"

namespace agogic {

/// An event, or a beat that the user has given.
struct Onset {
  double seconds = 0;
  double first_seconds = 0;  ///< When it begins to be heard.
  float salience = 0;        ///< Not negative.
  float accent = 0;          ///< The log-odds that it is a beat.
  float bar_accent = 0;      ///< The log-odds that, as a beat, it is a downbeat.
  bool fixed = false;
  int position = 0;  ///< Of a fixed beat in its bar, or 0.
};

struct Onsets {
  std::vector<Onset> list;  ///< In strictly ascending time.
  /// After a given start, whose two beats are then the first two onsets.
  std::optional<double> start_period_seconds;
};

Onsets find_onsets(const Sequence& sequence, const TrackOptions& options,
                   const Tuning& tuning = shipped_tuning());

/// Throws InputError for a start that is no tempo, or a given beat that is at no possible time.
void check_given_beats(const TrackOptions& options);

}  // namespace agogic
