#include "core/models/experiment.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <map>

#include "core/base/error.hpp"

namespace agogic::models {
namespace {

/// The groups of all phrases but the first, renumbered without gaps.
std::vector<int> groups_by_position(const std::vector<int>& groups) {
  std::map<int, int> numbers;
  std::vector<int> renumbered;
  for (std::size_t phrase = 1; phrase < groups.size(); ++phrase)
    renumbered.push_back(numbers.try_emplace(groups[phrase], static_cast<int>(numbers.size())).first->second);
  return renumbered;
}

std::vector<Choice> choices_in(const std::vector<int>& row, int clusters) {
  std::vector<Choice> choices;
  for (int phrase = 1; phrase < std::ssize(row); ++phrase) {
    assert(row[phrase] < clusters && row[phrase - 1] < clusters);
    if (row[phrase] == kNoCluster || row[phrase - 1] == kNoCluster) continue;
    const int before = phrase < 2 || row[phrase - 2] == kNoCluster ? clusters : row[phrase - 2];
    choices.push_back({phrase - 1, row[phrase - 1], before, row[phrase]});
  }
  return choices;
}

/// Counts of test samples, each kept at the index that `Experiment::Kind` gives for it.
struct Tally {
  int kind = 0;
  int cell = 0;
  int context = 0;
  int history = 0;
};

/// Equations 8 and 9 for one sample, whose frequency in the test set is `frequency`. The second-order
/// model sees further back, so it is measured against the test set's frequency given the same history.
Losses losses_of(const Choice& choice, const Factors& trained, double frequency,
                 double second_order_frequency) {
  Losses losses{.samples = 1};
  const double entropy = -std::log2(frequency);
  for (int model = 0; model < kModels; ++model) {
    losses.cross_entropy[model] = -std::log2(definitions()[model].probability(trained, choice));
    const bool second_order = static_cast<Model>(model) == Model::second_order;
    losses.kl[model] =
        losses.cross_entropy[model] - (second_order ? -std::log2(second_order_frequency) : entropy);
  }
  const auto ladder = trained.ladder(choice);
  losses.plain = -std::log2(ladder.plain);
  losses.given_position = -std::log2(ladder.given_position);
  losses.given_previous = -std::log2(ladder.given_previous);
  losses.given_both = -std::log2(ladder.given_both);
  return losses;
}

}  // namespace

Losses& Losses::operator+=(const Losses& other) {
  samples += other.samples;
  for (int model = 0; model < kModels; ++model) {
    cross_entropy[model] += other.cross_entropy[model];
    kl[model] += other.kl[model];
  }
  plain += other.plain;
  given_position += other.given_position;
  given_previous += other.given_previous;
  given_both += other.given_both;
  return *this;
}

Losses sum(std::span<const Losses> losses) {
  Losses total;
  for (const Losses& part : losses) total += part;
  return total;
}

Experiment::Experiment(const ClusterChoices& choices, Smoothing smoothing)
    : smoothing_(smoothing), groups_(groups_by_position(choices.groups)) {
  Labels rows = choices.labels;
  std::ranges::sort(rows);
  const int positions = rows.empty() ? 0 : static_cast<int>(rows.front().size()) - 1;
  assert(groups_.empty() || std::ssize(groups_) == positions);
  space_ = {choices.clusters, positions, groups_.empty() ? 1 : std::ranges::max(groups_) + 1};

  // Any field of a key that is -1 stands for all its values.
  std::map<Choice, int> first_kind;
  const auto first_like = [&](const Choice& key) {
    return first_kind.try_emplace(key, static_cast<int>(kinds_.size())).first->second;
  };
  for (const auto& row : rows) {
    std::vector<int> samples;
    for (const Choice& choice : choices_in(row, choices.clusters)) {
      const auto [position, previous, before, cluster, group] = choice;
      samples.push_back(first_like(choice));
      if (samples.back() == std::ssize(kinds_))
        kinds_.push_back({with_group(choice), first_like({position, previous, -1, cluster}),
                          first_like({position, previous, -1, -1}),
                          first_like({position, previous, before, -1})});
      ++sample_count_;
    }
    if (!samples.empty()) samples_.push_back(std::move(samples));
  }
  choose_models();
}

Choice Experiment::with_group(Choice choice) const {
  choice.group = groups_.empty() ? 0 : groups_[choice.position];
  return choice;
}

void Experiment::choose_models() {
  for (const ModelName& name : model_names()) {
    if (name.model == Model::second_order && space_.positions < 2)
      notes_.emplace_back("The second-order model is left out: it needs three phrases.");
    else if (name.model == Model::repeat_group && groups_.empty())
      notes_.emplace_back(
          "The repeat-group model is left out: beats alone do not say which phrases are the same music. Add "
          "a "
          "MIDI file of the piece, or label the phrases.");
    else if (name.model == Model::repeat_group && space_.groups == space_.positions)
      notes_.emplace_back(
          "The repeat-group model is left out: no two phrases after the first are the same music, so it "
          "would "
          "equal the positional model.");
    else
      models_.push_back(name);
  }
}

std::vector<Losses> Experiment::test(const std::vector<bool>& is_tested) const {
  std::vector<Choice> training_set;
  std::vector<Tally> tallies(kinds_.size());
  double tested = 0;
  for (int performer = 0; performer < performers(); ++performer)
    for (const int index : samples_[performer]) {
      const Kind& kind = kinds_[index];
      if (!is_tested[performer]) {
        training_set.push_back(kind.choice);
        continue;
      }
      ++tested;
      ++tallies[index].kind;
      ++tallies[kind.cell].cell;
      ++tallies[kind.context].context;
      ++tallies[kind.history].history;
    }

  const Factors trained(space_, smoothing_, training_set);
  std::vector<Losses> by_kind(kinds_.size());
  for (std::size_t index = 0; index < kinds_.size(); ++index) {
    if (tallies[index].kind == 0) continue;
    const auto& [choice, cell, context, history] = kinds_[index];
    by_kind[index] =
        losses_of(choice, trained, tallies[cell].cell / tested,
                  tallies[context].context / tested * tallies[index].kind / tallies[history].history);
  }
  std::vector<Losses> by_performer(performers());
  for (int performer = 0; performer < performers(); ++performer)
    if (is_tested[performer])
      for (const int kind : samples_[performer]) by_performer[performer] += by_kind[kind];
  return by_performer;
}

Experiment::WholeFit Experiment::fit_to_all(Model model) const {
  const auto probability = definitions()[static_cast<int>(model)].probability;
  std::vector<Choice> all;
  for (const auto& samples : samples_)
    for (const int kind : samples) all.push_back(kinds_[kind].choice);
  const Factors factors(space_, smoothing_, all);
  WholeFit fit;
  for (const Choice& choice : all) fit.log_likelihood += std::log(probability(factors, choice));
  const int histories = model == Model::second_order ? space_.clusters + 1 : 1;
  for (int before = 0; before < histories; ++before)
    for (int position = 0; position < space_.positions; ++position)
      for (int previous = 0; previous < space_.clusters; ++previous)
        for (int cluster = 0; cluster < space_.clusters; ++cluster)
          fit.total_probability += probability(factors, with_group({position, previous, before, cluster}));
  fit.total_probability /= histories;
  return fit;
}

void check_repeats(int repeats) {
  if (repeats < 1 || repeats > 10'000) throw InputError("The number of repeats must be from 1 to 10000.");
}

}  // namespace agogic::models
