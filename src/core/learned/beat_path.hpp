// From the network's evidence to the times of the beats.
#pragma once

#include <span>
#include <vector>

#include "core/learned/evidence.hpp"

namespace agogic::learned {

struct PathBeat {
  double seconds = 0;
  int chord = -1;  ///< Its index in the evidence; -1 for a beat on which nothing is struck.
};

/// The likeliest sequence of beats that has one at each of `fixed_seconds`, which strictly increase.
/// With `fixed_start` the first two of those are the first two beats.
std::vector<PathBeat> best_beat_path(const BeatEvidence& evidence, std::span<const double> fixed_seconds,
                                     bool fixed_start);

}  // namespace agogic::learned
