#include "core/timing/selection.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/random.hpp"
#include "core/base/statistics.hpp"
#include "core/timing/criteria.hpp"
#include "core/timing/shapes.hpp"

namespace agogic {
namespace {

/// In nats a phrase. Fits of one mazurka from two seeds differ by about this much, so less is no gain.
constexpr double kTie = 0.05;

/// The curve is past its peak after this many counts in a row without a gain.
constexpr int kPatience = 3;

double standard_error(const std::vector<double>& values) {
  return standard_deviation(values) / std::sqrt(values.size());
}

struct CrossValidation {
  /// The log-likelihood of each performer's phrases, under a mixture fitted to the other folds.
  std::vector<std::vector<double>> held_out;
  Mixture last_fit;
};

/// Nothing if a fold cannot be fitted.
std::optional<CrossValidation> cross_validate(const Shapes& shapes, const TimingOptions& options,
                                              MixtureOptions fitting) {
  const int folds = std::min(options.folds, shapes.performers);
  const auto fold_of = performer_folds(shapes.performers, folds, options.seed);
  CrossValidation result{std::vector<std::vector<double>>(shapes.performers)};
  for (int fold = 0; fold < folds; ++fold) {
    Points training, test;
    std::vector<int> tested;
    for (std::size_t i = 0; i < shapes.points.size(); ++i) {
      const int performer = shapes.sources[i].performer;
      (fold_of[performer] == fold ? test : training).push_back(shapes.points[i]);
      if (fold_of[performer] == fold) tested.push_back(performer);
    }
    fitting.seed = Random(options.seed, {static_cast<std::uint64_t>(fold)}).next();
    const auto mixture = fit_mixture(training, fitting);
    if (!mixture) return std::nullopt;
    result.last_fit = *mixture;
    const auto members = memberships(*mixture, test);
    for (std::size_t i = 0; i < members.size(); ++i)
      result.held_out[tested[i]].push_back(members[i].log_likelihood);
  }
  return result;
}

struct Curve {
  std::vector<CountScore> scores;
  int best = 1;
  bool past_peak = false;
};

Curve curve_of(const std::vector<CountScore>& scores) {
  Curve curve;
  int last_gain = 1;
  for (int clusters = 1; !curve.past_peak; ++clusters) {
    const auto score = std::ranges::find(scores, clusters, &CountScore::clusters);
    if (score == scores.end()) break;
    curve.scores.push_back(*score);
    if (score->held_out > curve.scores[curve.best - 1].held_out) curve.best = clusters;
    if (score->held_out > curve.scores[last_gain - 1].held_out + kTie) last_gain = clusters;
    curve.past_peak = clusters - last_gain >= kPatience;
  }
  return curve;
}

}  // namespace

std::vector<int> performer_folds(int performers, int folds, std::uint64_t seed) {
  std::vector<int> fold_of(performers);
  for (int performer = 0; performer < performers; ++performer) fold_of[performer] = performer % folds;
  Random(seed).shuffle(fold_of);
  return fold_of;
}

std::vector<int> candidate_counts(const BeatGrid& grid, const TimingOptions& options) {
  const Shapes shapes = phrase_shapes(grid, options);
  const int most = capacity_of(shapes, options).most_clusters;
  if (options.clusters != 0 || shapes.performers < 2 || most < 2) return {};
  std::vector<int> counts(most);
  std::iota(counts.begin(), counts.end(), 1);
  return counts;
}

CountScore score_count(const BeatGrid& grid, const TimingOptions& options, int clusters) {
  const Shapes shapes = phrase_shapes(grid, options);
  const MixtureOptions fitting{clusters, capacity_of(shapes, options).covariance, options.floor,
                               options.starts, options.seed};
  CountScore score{.clusters = clusters};
  const auto folds = cross_validate(shapes, options, fitting);
  const auto mixture = folds ? refit_mixture(folds->last_fit, shapes.points, fitting) : std::nullopt;
  if (!mixture) return score;

  for (const auto& likelihoods : folds->held_out) score.by_performance.push_back(mean(likelihoods));
  score.held_out = mean(score.by_performance);
  score.standard_error = standard_error(score.by_performance);
  const double total = total_log_likelihood(memberships(*mixture, shapes.points));
  const int parameters = free_parameters(clusters, shapes.length, fitting.covariance);
  score.aic = aic(total, parameters);
  score.bic = bic(total, parameters, shapes.points.size());
  return score;
}

bool past_peak(const std::vector<CountScore>& scores) { return curve_of(scores).past_peak; }

Selection select_count(const std::vector<CountScore>& scores) {
  Curve curve = curve_of(scores);
  Selection selection{std::move(curve.scores), curve.best, curve.best};
  for (CountScore& score : selection.curve) {
    const CountScore& best = selection.curve[selection.best - 1];
    if (is_missing(score.held_out) || is_missing(best.held_out)) continue;
    std::vector<double> shortfall = best.by_performance;
    for (std::size_t i = 0; i < shortfall.size(); ++i) shortfall[i] -= score.by_performance[i];
    score.difference_error = standard_error(shortfall);
    if (best.held_out - score.held_out <= std::max(score.difference_error, kTie))
      selection.chosen = std::min(selection.chosen, score.clusters);
  }
  return selection;
}

}  // namespace agogic
