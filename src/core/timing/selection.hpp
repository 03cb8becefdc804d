// Chooses the number of clusters by cross-validated likelihood, with folds by performance.
// Each count is scored by itself, so the work can be done in any order and on any number of workers.
#pragma once

#include <vector>

#include "core/base/grid.hpp"
#include "core/timing/options.hpp"

namespace agogic {

struct CountScore {
  int clusters = 1;
  /// Held-out log-likelihood a phrase, mean over performances. This and the figures below are kMissing where
  /// the data cannot fill so many clusters.
  double held_out = kMissing;
  double standard_error = kMissing;  ///< Of `held_out`, over performances.
  double aic = kMissing;             ///< Of a fit to all the phrases.
  double bic = kMissing;
  std::vector<double> by_performance;  ///< Held-out means, in an order that is the same for every count.
  /// Set by `select_count`: the standard error of the difference from the best count, performance by
  /// performance. This is the error bar that the choice uses.
  double difference_error = kMissing;
};

/// The fold of each performer; the folds differ in size by one at most.
std::vector<int> performer_folds(int performers, int folds, std::uint64_t seed);

/// The counts to score: 1, 2, ... as far as the options and the amount of data allow. Empty where the
/// options fix the count or there is too little to cross-validate.
std::vector<int> candidate_counts(const BeatGrid& grid, const TimingOptions& options);

/// The work grows in proportion to `clusters`.
CountScore score_count(const BeatGrid& grid, const TimingOptions& options, int clusters);

/// Whether the scores so far, in any order, show the curve past its peak, so that larger counts need no
/// score. Any that are scored all the same change nothing.
bool past_peak(const std::vector<CountScore>& scores);

struct Selection {
  std::vector<CountScore> curve;  ///< For 1, 2, ... clusters, up to the first gap or until past the peak.
  int best = 1;                   ///< The count with the highest held-out likelihood.
  int chosen = 1;                 ///< The smallest count within a standard error, or 0.05 nats, of the best.
};

Selection select_count(const std::vector<CountScore>& scores);

}  // namespace agogic
