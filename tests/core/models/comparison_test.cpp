#include "core/models/comparison.hpp"

#include <algorithm>
#include <cmath>

#include <doctest/doctest.h>

#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/models/learning_curves.hpp"
#include "core/simulate/simulate.hpp"

using namespace agogic;
using doctest::Approx;

namespace {

ClusterChoices planted(const SimulationOptions& options) {
  return {simulate(options).clusters, kSimulatedClusters, {0, 1, 0, 2, 3, 4, 0, 5}};
}

ClusterChoices random_choices(Random& random) {
  const std::size_t phrases = 2 + random.below(6);
  ClusterChoices choices{Labels(2 + random.below(8)), static_cast<int>(1 + random.below(5))};
  for (std::size_t phrase = 0; phrase < phrases; ++phrase) {
    choices.groups.push_back(static_cast<int>(random.below(3)));
    for (auto& row : choices.labels)
      row.push_back(phrase > 1 && random.uniform() < 0.1 ? kNoCluster
                                                         : static_cast<int>(random.below(choices.clusters)));
  }
  return choices;
}

const ModelScore& score(const Comparison& comparison, Model model) {
  return *std::ranges::find(comparison.scores, model,
                            [](const ModelScore& entry) { return entry.name.model; });
}

}  // namespace

TEST_CASE("a small case by hand") {
  // Two performances 0 1 1; each is trained on and tested on the samples (0, 1, first) and (1, 1, second).
  // p(a) = p(position) = 1.5/3, p(b = 1) = 2.5/3, p(b | position) = p(b | a) = 1.5/2, the joint is
  // (1 + 1/8)/3, and the test's entropy is 1 bit.
  const ClusterChoices choices{{{0, 1, 1}, {0, 1, 1}}, 2};
  const Comparison comparison = compare_models(choices);
  const std::vector<double> probabilities{5.0 / 24, 3.0 / 16, 3.0 / 16, 3.0 / 8};
  for (int model = 0; model < kPaperModels; ++model) {
    const double bits = -std::log2(probabilities[model]);
    CHECK(comparison.scores[model].cross_entropy.value == Approx(bits));
    CHECK(comparison.scores[model].kl.value == Approx(bits - 1));
    CHECK(comparison.scores[model].cross_entropy_from_one == Approx(bits));
  }
  // Fitted to all four samples, the joint gives each (2 + 1/8)/5.
  CHECK(score(comparison, Model::joint).free_parameters == 7);
  CHECK(score(comparison, Model::joint).aic == Approx(14 - 8 * std::log(2.125 / 5)));
  CHECK(score(comparison, Model::joint).bic == Approx(7 * std::log(4) - 8 * std::log(2.125 / 5)));

  // Equation 7 gives (1 + 1/2)/3 from two samples, and from four sums to (4 + 8/4)/5.
  const Comparison as_printed = compare_models(choices, {.smoothing = Smoothing::paper});
  CHECK(score(as_printed, Model::joint).cross_entropy.value == Approx(1));
  CHECK(score(as_printed, Model::joint).total_probability == Approx(1.2));
}

TEST_CASE("Table 3's counts for Op. 24/2") {
  const Comparison comparison = compare_models({Labels(2, std::vector<int>(30)), 8});
  const std::vector published{8, 240, 64, 1920};
  for (int model = 0; model < kPaperModels; ++model)
    CHECK(comparison.scores[model].parameters == published[model]);
}

TEST_CASE("every model sums to 1 and KL is never negative") {
  Random random(11);
  for (int trial = 0; trial < 40; ++trial) {
    const ClusterChoices choices = random_choices(random);
    const Comparison comparison = compare_models(choices, {.repeats = 5});
    REQUIRE(comparison.scores.size() + comparison.notes.size() == model_names().size());
    for (const ModelScore& entry : comparison.scores) {
      CHECK(entry.total_probability == Approx(1).epsilon(1e-12));
      CHECK(entry.kl.value >= 0);
      CHECK(entry.kl_from_one > -1e-12);
    }
    for (const LearningCurve& curve : learning_curves(choices, {.repeats = 1}).curves)
      CHECK(std::ranges::min(curve.kl) > -1e-12);
  }
}

TEST_CASE("data drawn from each model selects that model") {
  for (const auto [dependence, model] : {std::pair{Dependence::independent, Model::independent},
                                         {Dependence::positional, Model::positional},
                                         {Dependence::sequential, Model::sequential},
                                         {Dependence::joint, Model::joint}})
    for (const std::uint64_t seed : {1, 2, 3})
      CHECK(compare_models(planted({.performances = 60, .seed = seed, .dependence = dependence}),
                           {.repeats = 20})
                .selected == model);
}

TEST_CASE("the built-in example has a clear verdict, whatever the order of its rows") {
  ClusterChoices choices = planted({});
  const Comparison comparison = compare_models(choices);
  CHECK(comparison.verdict.starts_with("The joint model scores best of the paper's four; both"));
  const Estimate gap = score(comparison, Model::independent).differences[comparison.best_of_paper];
  CHECK(0 < gap.low);
  CHECK(gap.low < gap.value);
  CHECK(gap.value ==
        Approx(comparison.scores[0].cross_entropy.value - comparison.scores[3].cross_entropy.value));
  std::ranges::reverse(choices.labels);
  CHECK(compare_models(choices).scores[3].cross_entropy.low == comparison.scores[3].cross_entropy.low);
}

TEST_CASE("each further model wins on data of its own kind") {
  Random random(5);
  ClusterChoices echo{Labels(20), 3};
  ClusterChoices repeats{Labels(6), 3};
  for (int phrase = 0; phrase < 30; ++phrase) {
    for (auto& row : echo.labels)
      row.push_back(phrase < 2 || random.uniform() < 0.2 ? static_cast<int>(random.below(3))
                                                         : row[phrase - 2]);
    repeats.groups.push_back(static_cast<int>(random.below(3)));
    for (auto& row : repeats.labels)
      row.push_back(random.uniform() < 0.4 ? static_cast<int>(random.below(3)) : repeats.groups.back());
  }
  const auto winner = [](const Comparison& comparison) {
    return comparison.scores[comparison.best].name.model;
  };
  CHECK(winner(compare_models(echo)) == Model::second_order);
  const Comparison comparison = compare_models(repeats);
  CHECK(score(comparison, Model::repeat_group).differences[static_cast<int>(Model::positional)].value <
        -0.05);
  CHECK(score(comparison, Model::backed_off).differences[static_cast<int>(Model::joint)].high < 0);
}

TEST_CASE("too little data cannot tell") {
  const std::vector<ClusterChoices> thin{{},
                                         planted({.performances = 1}),
                                         planted({.performances = 3}),
                                         planted({.performances = 6, .dependence = Dependence::independent}),
                                         {Labels(9, {0}), 2},
                                         {Labels(9, {0, 0, 0}), 1}};
  for (const ClusterChoices& choices : thin) {
    const Comparison comparison = compare_models(choices);
    CHECK(comparison.verdict.contains("cannot tell"));
    CHECK_FALSE(comparison.selected);
  }
  CHECK(learning_curves({}).curves.empty());
  CHECK_THROWS_AS(compare_models(planted({}), {.repeats = 0}), InputError);
}

TEST_CASE("Figure 4 starts at Table 2 and falls") {
  const ClusterChoices choices = planted({.performances = 12});
  const LearningCurves figure = learning_curves(choices);
  CHECK(figure.training_performances.front() == 1);
  CHECK(figure.training_performances.back() == 11);
  const auto& joint = figure.curves[static_cast<int>(Model::joint)].cross_entropy;
  CHECK(joint.front() ==
        Approx(score(compare_models(choices), Model::joint).cross_entropy_from_one).epsilon(0.03));
  CHECK(joint.back() < joint.front() - 1);
}

TEST_CASE("the sign test") {
  CHECK(sign_test(9, 1) == Approx(22.0 / 1024));
  CHECK(sign_test(0, 0) == 1);
}
