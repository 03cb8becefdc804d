#include "core/models/learning_curves.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/random.hpp"
#include "core/base/statistics.hpp"
#include "core/models/experiment.hpp"
#include "core/models/verdict.hpp"
#include "core/timing/selection.hpp"

namespace agogic {
namespace {

std::vector<int> training_sizes(int performers) {
  constexpr int kMostSizes = 60;
  const int count = std::min(performers - 1, kMostSizes);
  std::vector<int> sizes(count, 1);
  for (int i = 1; i < count; ++i) sizes[i] += i * (performers - 2) / (count - 1);
  return sizes;
}

/// As in the paper, each size draws its own random splits.
models::Losses train_on(int size, const models::Experiment& experiment, const ModelOptions& options) {
  const int performers = experiment.performers();
  Random random(options.seed, {static_cast<std::uint64_t>(size)});
  models::Losses total;
  for (int repeat = 0; repeat < options.repeats; ++repeat) {
    std::vector<bool> is_tested;
    for (const int rank : performer_folds(performers, performers, random.next()))
      is_tested.push_back(rank >= size);
    total += models::sum(experiment.test(is_tested));
  }
  return total;
}

/// For each inner point, 1 if the first difference crosses zero there and else 0.
std::vector<double> turns_of(const std::vector<double>& curve) {
  const auto steps = differences(curve);
  const auto rises = [](double step) { return step > models::kTieBits; };
  std::vector<double> turns;
  for (std::size_t i = 1; i < steps.size(); ++i) turns.push_back(rises(steps[i - 1]) != rises(steps[i]));
  return turns;
}

std::string smoothness_of(const LearningCurves& result) {
  if (is_missing(result.kl_turns))
    return "There are too few performances to compare how smooth the curves are.";
  const auto percent = [](double share) { return std::to_string(std::lround(100 * share)) + " %"; };
  const std::string figures = "Cross entropy changes direction at " + percent(result.cross_entropy_turns) +
                              " of the steps and KL divergence at " + percent(result.kl_turns);
  if (result.p_value >= 0.05) return figures + "; the data cannot tell which is smoother.";
  return figures + ", so " +
         (result.kl_turns < result.cross_entropy_turns ? "KL divergence" : "cross entropy") + " is smoother.";
}

void compare_smoothness(LearningCurves& result) {
  std::vector<double> cross_entropy_rates, kl_rates;
  int only_cross_entropy = 0;
  int only_kl = 0;
  for (LearningCurve& curve : result.curves) {
    const auto cross_entropy = turns_of(curve.cross_entropy);
    const auto kl = turns_of(curve.kl);
    curve.cross_entropy_turns = mean(cross_entropy);
    curve.kl_turns = mean(kl);
    if (static_cast<int>(curve.name.model) >= kPaperModels) continue;
    cross_entropy_rates.push_back(curve.cross_entropy_turns);
    kl_rates.push_back(curve.kl_turns);
    for (std::size_t i = 0; i < kl.size(); ++i) {
      only_cross_entropy += cross_entropy[i] > kl[i];
      only_kl += kl[i] > cross_entropy[i];
    }
  }
  result.cross_entropy_turns = mean(cross_entropy_rates);
  result.kl_turns = mean(kl_rates);
  if (!is_missing(result.kl_turns)) result.p_value = sign_test(only_cross_entropy, only_kl);
  result.smoothness = smoothness_of(result);
}

}  // namespace

double sign_test(int wins, int losses) {
  const int trials = wins + losses;
  double term = std::ldexp(1.0, -trials);
  double tail = 0;
  for (int k = 0; k <= std::min(wins, losses); ++k) {
    tail += term;
    term *= (trials - k) / (k + 1.0);
  }
  return std::min(1.0, 2 * tail);
}

LearningCurves learning_curves(const ClusterChoices& choices, const ModelOptions& options,
                               const Progress& progress) {
  models::check_repeats(options.repeats);
  const models::Experiment experiment(choices, options.smoothing);
  LearningCurves result;
  if (experiment.performers() >= 2) {
    result.training_performances = training_sizes(experiment.performers());
    for (const ModelName& name : experiment.models()) result.curves.push_back({name});
  }
  for (const int size : result.training_performances) {
    const models::Losses total = train_on(size, experiment, options);
    result.training_share.push_back(static_cast<double>(size) / experiment.performers());
    for (LearningCurve& curve : result.curves) {
      const auto model = static_cast<int>(curve.name.model);
      curve.cross_entropy.push_back(total.cross_entropy[model] / total.samples);
      curve.kl.push_back(total.kl[model] / total.samples);
    }
    progress(static_cast<double>(result.training_share.size()) / result.training_performances.size());
  }
  compare_smoothness(result);
  return result;
}

}  // namespace agogic
