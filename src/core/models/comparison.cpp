#include "core/models/comparison.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/random.hpp"
#include "core/base/statistics.hpp"
#include "core/models/experiment.hpp"
#include "core/models/verdict.hpp"
#include "core/timing/criteria.hpp"
#include "core/timing/selection.hpp"

namespace agogic {
namespace {

using models::Experiment;
using models::Losses;

enum Stream : std::uint64_t { kSplits, kSingles, kResamples };

/// Table 1: rounds of five-fold cross-validation, so that every performer is tested equally often.
std::vector<Losses> cross_validate(const Experiment& experiment, const ModelOptions& options,
                                   const Progress& progress) {
  const int performers = experiment.performers();
  const int folds = std::min(5, performers);
  const int rounds = folds == performers ? 1 : (options.repeats + folds - 1) / folds;
  Random random(options.seed, {kSplits});
  std::vector<Losses> by_performer(performers);
  for (int round = 0; round < rounds; ++round) {
    const auto fold_of = performer_folds(performers, folds, random.next());
    for (int fold = 0; fold < folds; ++fold) {
      std::vector<bool> is_tested(performers);
      for (int i = 0; i < performers; ++i) is_tested[i] = fold_of[i] == fold;
      const auto losses = experiment.test(is_tested);
      for (int i = 0; i < performers; ++i) by_performer[i] += losses[i];
    }
    progress((round + 1.0) / (2 * rounds));
  }
  return by_performer;
}

/// Table 2: each performer in turn, or as many as there are repeats, is the whole training set.
Losses train_on_one(const Experiment& experiment, const ModelOptions& options) {
  const int performers = experiment.performers();
  const auto turn_of = performer_folds(performers, performers, Random(options.seed, {kSingles}).next());
  Losses total;
  for (int performer = 0; performer < performers; ++performer) {
    if (turn_of[performer] >= options.repeats) continue;
    std::vector<bool> is_tested(performers, true);
    is_tested[performer] = false;
    total += models::sum(experiment.test(is_tested));
  }
  return total;
}

/// The bootstrap over performers.
class Resampling {
 public:
  Resampling(const std::vector<Losses>& by_performer, std::uint64_t seed)
      : whole_(models::sum(by_performer)) {
    constexpr int kResampleCount = 1000;
    const std::size_t count = by_performer.size();
    if (count < models::kFewestForIntervals) return;
    // Student's t at 97.5 % by its series in the degrees of freedom, and the bootstrap's shortfall in
    // variance.
    const double freedom = count - 1.0;
    const double t = 1.96 + (2.372 + (2.822 + 2.556 / freedom) / freedom) / freedom;
    width_ = t * std::sqrt(count / freedom);
    Random random(seed, {kResamples});
    resamples_.resize(kResampleCount);
    for (Losses& resample : resamples_)
      for (std::size_t draw = 0; draw < count; ++draw) resample += by_performer[random.below(count)];
  }

  /// The mean a sample of `bits`, a function of summed losses.
  Estimate estimate(const std::function<double(const Losses&)>& bits) const {
    std::vector<double> values;
    values.reserve(resamples_.size());
    for (const Losses& resample : resamples_) values.push_back(bits(resample) / resample.samples);
    const double value = bits(whole_) / whole_.samples;
    const double margin = width_ * standard_deviation(values);
    return {value, value - margin, value + margin};
  }

 private:
  Losses whole_;
  std::vector<Losses> resamples_;
  double width_ = kMissing;
};

void count_parameters(ModelScore& score, const models::Space& space) {
  const auto& definition = models::definitions()[static_cast<int>(score.name.model)];
  // Table 3 counts the first phrase too, and every cell of the table that chooses the cluster.
  score.parameters =
      space.clusters * definition.contexts({space.clusters, space.positions + 1, space.groups});
  const int for_previous = definition.previous_depends_on_position ? space.positions : 1;
  score.free_parameters =
      (space.clusters - 1) * (definition.contexts(space) + for_previous) + space.positions - 1;
}

ModelScore score_of(const ModelName& name, const Experiment& experiment, const Resampling& resampling,
                    const Losses& from_one) {
  const auto model = static_cast<int>(name.model);
  ModelScore score{.name = name};
  score.cross_entropy =
      resampling.estimate([&](const Losses& losses) { return losses.cross_entropy[model]; });
  score.kl = resampling.estimate([&](const Losses& losses) { return losses.kl[model]; });
  if (score.kl.value > -models::kTieBits) {
    score.kl.value = std::max(score.kl.value, 0.0);
    if (score.kl.low < 0) score.kl.low = 0;
  }
  for (const ModelName& other : experiment.models())
    score.differences.push_back(resampling.estimate([&](const Losses& losses) {
      return losses.cross_entropy[model] - losses.cross_entropy[static_cast<int>(other.model)];
    }));
  score.cross_entropy_from_one = from_one.cross_entropy[model] / from_one.samples;
  score.kl_from_one = from_one.kl[model] / from_one.samples;

  count_parameters(score, experiment.space());
  const auto fit = experiment.fit_to_all(name.model);
  score.aic = aic(fit.log_likelihood, score.free_parameters);
  score.bic = bic(fit.log_likelihood, score.free_parameters, experiment.sample_count());
  score.total_probability = fit.total_probability;
  return score;
}

/// Of equal scores, the first.
int lowest_cross_entropy(const std::vector<ModelScore>& scores, std::size_t count) {
  int best = 0;
  for (int i = 1; i < count; ++i)
    if (scores[i].cross_entropy.value < scores[best].cross_entropy.value - models::kTieBits) best = i;
  return best;
}

/// The best prediction of the cluster without a factor against the best with it, all smoothed alike.
Factor factor_of(const Resampling& resampling, double Losses::* with, double Losses::* other,
                 double samples_per_cell) {
  const Estimate saved = resampling.estimate([&](const Losses& losses) {
    return std::min(losses.plain, losses.*other) - std::min(losses.*with, losses.given_both);
  });
  return {saved, models::finding_of(saved, samples_per_cell)};
}

}  // namespace

Comparison compare_models(const ClusterChoices& choices, const ModelOptions& options,
                          const Progress& progress) {
  models::check_repeats(options.repeats);
  const Experiment experiment(choices, options.smoothing);
  if (experiment.performers() < 2)
    return {.verdict =
                "The data cannot tell the models apart: that takes at least two performances of two "
                "phrases in a row."};

  const Resampling resampling(cross_validate(experiment, options, progress), options.seed);
  const Losses from_one = train_on_one(experiment, options);
  Comparison comparison{.notes = experiment.notes()};
  for (const ModelName& name : experiment.models())
    comparison.scores.push_back(score_of(name, experiment, resampling, from_one));
  comparison.best = lowest_cross_entropy(comparison.scores, comparison.scores.size());
  comparison.best_of_paper = lowest_cross_entropy(comparison.scores, kPaperModels);

  if (choices.clusters > 1) {
    const double per_cluster = static_cast<double>(experiment.sample_count()) / choices.clusters;
    comparison.position = factor_of(resampling, &Losses::given_position, &Losses::given_previous,
                                    per_cluster / experiment.space().positions);
    comparison.previous = factor_of(resampling, &Losses::given_previous, &Losses::given_position,
                                    per_cluster / choices.clusters);
  }
  comparison.selected = models::selected_model(comparison.position.finding, comparison.previous.finding);
  comparison.verdict = models::verdict_on(comparison, experiment.performers(), choices.clusters);
  progress(1);
  return comparison;
}

}  // namespace agogic
