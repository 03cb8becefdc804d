// From the network's evidence to the times of the beats.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "core/learned/evidence.hpp"

namespace agogic::learned {

struct PathConstraints {
  std::vector<double> fixed_seconds;  ///< Each is a beat. Strictly increasing.
  double only_fixed_until_seconds = -std::numeric_limits<double>::infinity();
  std::optional<double> expected_period_seconds;  ///< A preference, which the evidence can overrule.
};

/// The times of the likeliest beats.
std::vector<double> best_beat_path(const BeatEvidence& evidence, const PathConstraints& constraints);

}  // namespace agogic::learned
