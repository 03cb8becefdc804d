// Figure 4 and section 6.1 of Li, Dixon, Black and Plumbley (2016): both criteria against the share of
// performances used for training, and which of the two gives smoother curves.
#pragma once

#include <string>
#include <vector>

#include "core/models/comparison.hpp"

namespace agogic {

struct LearningCurve {
  ModelName name;
  std::vector<double> cross_entropy;  ///< Bits, for each training size.
  std::vector<double> kl;
  /// The zero-crossing rate of the first difference: the share of inner points where the curve turns.
  double cross_entropy_turns = kMissing;
  double kl_turns = kMissing;
};

struct LearningCurves {
  std::vector<int> training_performances;  ///< From 1 to all but one, in at most 60 steps.
  std::vector<double> training_share;      ///< The same, from 0 to 1.
  std::vector<LearningCurve> curves;       ///< As `Comparison::scores`.
  double cross_entropy_turns = kMissing;   ///< Mean over the paper's four models.
  double kl_turns = kMissing;
  double p_value = kMissing;  ///< Two-sided sign test over the points where just one criterion turns.
  std::string smoothness;     ///< One plain sentence.
};

LearningCurves learning_curves(const ClusterChoices& choices, const ModelOptions& options = {},
                               const Progress& progress = ignore_progress);

/// The two-sided probability of so uneven a split from a fair coin, for up to a thousand trials.
double sign_test(int wins, int losses);

}  // namespace agogic
