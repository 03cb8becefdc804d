// The model selection test of Li, Dixon, Black and Plumbley (2016), with intervals and a verdict.
// Scores are in bits a phrase, and lower is better. The order of the rows changes no result.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/grid.hpp"
#include "core/base/progress.hpp"
#include "core/models/candidates.hpp"

namespace agogic {

struct ModelOptions {
  Smoothing smoothing = Smoothing::normalised;
  int repeats = 100;  ///< Splits into training and test performances.
  std::uint64_t seed = 1;

  bool operator==(const ModelOptions&) const = default;
};

/// A value with its 95 % interval from resampling performances. With fewer than five performances the
/// interval is kMissing.
struct Estimate {
  double value = kMissing;
  double low = kMissing;
  double high = kMissing;
};

struct ModelScore {
  ModelName name;
  Estimate cross_entropy;  ///< Table 1: trained on 80 % of the performances.
  Estimate kl;
  std::vector<Estimate> differences;  ///< This cross entropy less that of each of `Comparison::scores`.
  double cross_entropy_from_one = 0;  ///< Table 2: trained on one performance.
  double kl_from_one = 0;
  int parameters = 0;       ///< Table 3, counted as the paper does.
  int free_parameters = 0;  ///< As AIC and BIC count them.
  double aic = 0;           ///< Fitted to all the performances.
  double bic = 0;
  double total_probability = 1;  ///< Of that fit, over all outcomes.
};

enum class Finding { helps, does_not_help, cannot_tell };

/// Whether knowing one thing helps to predict a phrase's cluster, beyond knowing the other.
struct Factor {
  Estimate bits_saved;
  Finding finding = Finding::cannot_tell;
};

struct Comparison {
  /// In the order of `Model`, without those left out. Empty, with the reason as the verdict, where fewer
  /// than two performances play two phrases in a row.
  std::vector<ModelScore> scores;
  std::vector<std::string> notes;  ///< Why a model is left out.
  int best = 0;                    ///< The index in `scores` of the lowest cross entropy.
  int best_of_paper = 0;           ///< The same among the paper's four.
  Factor position;
  Factor previous;
  /// The one of the paper's four that has just the factors that help; nothing if the data cannot tell.
  /// It can be simpler than `best_of_paper`, whose score also rewards predicting the previous cluster.
  std::optional<Model> selected;
  std::string verdict;  ///< One plain sentence.
};

Comparison compare_models(const ClusterChoices& choices, const ModelOptions& options = {},
                          const Progress& progress = ignore_progress);

}  // namespace agogic
