// Trains every model on some performances and scores it on the others.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "core/models/definitions.hpp"

namespace agogic::models {

/// Bits, summed over test samples.
struct Losses {
  double samples = 0;
  std::array<double, kModels> cross_entropy{};
  std::array<double, kModels> kl{};
  /// For the cluster alone, on each rung of `Factors::Ladder`.
  double plain = 0;
  double given_position = 0;
  double given_previous = 0;
  double given_both = 0;

  Losses& operator+=(const Losses& other);
};

Losses sum(std::span<const Losses> losses);

class Experiment {
 public:
  Experiment(const ClusterChoices& choices, Smoothing smoothing);

  /// Those that play two phrases in a row, numbered in the order of their labels.
  int performers() const { return static_cast<int>(samples_.size()); }
  int sample_count() const { return sample_count_; }
  const Space& space() const { return space_; }
  /// The models that these data can be given to, and a sentence for each of the others.
  const std::vector<ModelName>& models() const { return models_; }
  const std::vector<std::string>& notes() const { return notes_; }

  /// Each performer's losses; zero for one whose `is_tested` is false, who is trained on.
  std::vector<Losses> test(const std::vector<bool>& is_tested) const;

  struct WholeFit {
    double log_likelihood = 0;  ///< Natural log, summed.
    double total_probability = 0;
  };
  WholeFit fit_to_all(Model model) const;

 private:
  /// A choice that occurs, however often.
  struct Kind {
    Choice choice;
    int cell = 0;     ///< The first kind with its position, previous cluster and cluster.
    int context = 0;  ///< The first with its position and previous cluster.
    int history = 0;  ///< The first with its position and two previous clusters.
  };

  Choice with_group(Choice choice) const;
  void choose_models();

  Space space_;
  Smoothing smoothing_;
  std::vector<int> groups_;  ///< For each position; empty if unknown.
  std::vector<Kind> kinds_;
  std::vector<std::vector<int>> samples_;  ///< [performer], indices of `kinds_`.
  int sample_count_ = 0;
  std::vector<ModelName> models_;
  std::vector<std::string> notes_;
};

/// Throws InputError unless it is from 1 to 10,000.
void check_repeats(int repeats);

}  // namespace agogic::models
