#include "core/models/verdict.hpp"

#include <cctype>

namespace agogic::models {
namespace {

std::string name_in_prose(const ModelScore& score) {
  std::string name = score.name.long_name;
  name[0] = static_cast<char>(std::tolower(name[0]));
  return name;
}

std::string on_the_table(const Comparison& comparison) {
  const ModelScore& best = comparison.scores[comparison.best_of_paper];
  const ModelScore* rival = nullptr;
  for (int model = 0; model < kPaperModels; ++model) {
    const ModelScore& other = comparison.scores[model];
    if (&other == &best || other.differences[comparison.best_of_paper].low > 0) continue;
    if (!rival || other.cross_entropy.value < rival->cross_entropy.value - kTieBits) rival = &other;
  }
  if (!rival) return "The " + name_in_prose(best) + " model scores best of the paper's four";
  return "The scores cannot tell the " + name_in_prose(best) + " model from the " + name_in_prose(*rival) +
         " one";
}

std::string on_the_factors(Finding position, Finding previous) {
  using enum Finding;
  const std::string place = "a phrase's position in the piece";
  if (position == previous) {
    if (position == helps) return "both " + place + " and the previous phrase help to predict its timing";
    if (position == does_not_help)
      return "neither " + place + " nor the previous phrase helps to predict its timing";
    return "the data cannot tell whether " + place +
           " and the previous phrase each add to what the other says of its timing";
  }
  const std::string first = position == helps           ? place + " helps"
                            : position == does_not_help ? place + " does not help"
                                                        : "the data cannot tell whether " + place + " helps";
  const std::string second = previous == helps ? "the previous phrase does"
                             : previous == does_not_help
                                 ? "the previous phrase adds nothing"
                                 : "the data cannot tell whether the previous phrase does";
  return first + " to predict its timing, but " + second;
}

}  // namespace

Finding finding_of(const Estimate& bits_saved, double samples_per_cell) {
  // A twentieth of a bit makes the right cluster 3.5 % likelier.
  constexpr double kNegligibleBits = 0.05;
  // Cochran's rule for contingency tables. With fewer, a real effect may be too thinly seen to save bits.
  constexpr double kEnoughPerCell = 5;
  if (bits_saved.low > kTieBits) return Finding::helps;
  if (bits_saved.high < kNegligibleBits && samples_per_cell >= kEnoughPerCell) return Finding::does_not_help;
  return Finding::cannot_tell;
}

std::optional<Model> selected_model(Finding position, Finding previous) {
  if (position == Finding::cannot_tell || previous == Finding::cannot_tell) return std::nullopt;
  if (position == Finding::helps) return previous == Finding::helps ? Model::joint : Model::positional;
  return previous == Finding::helps ? Model::sequential : Model::independent;
}

std::string verdict_on(const Comparison& comparison, int performers, int clusters) {
  if (clusters < 2)
    return "With one cluster there is no choice to explain, so the data cannot tell the models apart.";
  if (performers < kFewestForIntervals)
    return "With only " + std::to_string(performers) + " performances the data cannot tell the models apart.";
  return on_the_table(comparison) + "; " +
         on_the_factors(comparison.position.finding, comparison.previous.finding) + ".";
}

}  // namespace agogic::models
