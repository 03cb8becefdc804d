// The candidate models of how a phrase's cluster is chosen.
#pragma once

#include <string>
#include <vector>

#include "core/timing/labels.hpp"

namespace agogic {

/// The first four are those of Li, Dixon, Black and Plumbley (2016).
enum class Model { independent, positional, sequential, joint, backed_off, second_order, repeat_group };
inline constexpr int kPaperModels = 4;

struct ModelName {
  Model model = Model::independent;
  std::string short_name;   ///< "IM"
  std::string long_name;    ///< "Independent"
  std::string explanation;  ///< One line.
};

/// Every candidate, in the order of `Model`.
std::vector<ModelName> model_names();

/// How a factor over m outcomes is estimated from n samples.
enum class Smoothing {
  normalised,  ///< (count + 1/m) / (n + 1), which sums to 1.
  paper,       ///< (count + 1/n) / (n + 1), the paper's equation 3, which does not.
};

/// What the models are fitted to: `{timing.labels, timing.used.clusters, phrase_groups(...)}`.
struct ClusterChoices {
  Labels labels;
  int clusters = 1;
  std::vector<int> groups;  ///< For each phrase, which music it is; empty where that is unknown.
};

}  // namespace agogic
