// The one table of candidate models. To add one, add a row there and its name to `Model`.
#pragma once

#include <array>

#include "core/models/counts.hpp"

namespace agogic::models {

struct Definition {
  const char* short_name;
  const char* long_name;
  const char* explanation;
  /// q(previous, cluster, position). It sums to 1 over those three, for each value of `Choice::before`.
  double (*probability)(const Factors&, const Choice&);
  /// How many distributions over the clusters it learns, if a piece has `Space::positions` phrases.
  int (*contexts)(const Space&);
  bool previous_depends_on_position = false;
};

inline constexpr int kModels = static_cast<int>(Model::repeat_group) + 1;

/// In the order of `Model`.
const std::array<Definition, kModels>& definitions();

}  // namespace agogic::models
