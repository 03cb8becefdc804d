// The tables of counts from which every model's factors are estimated.
#pragma once

#include <compare>
#include <vector>

#include "core/models/candidates.hpp"

namespace agogic::models {

/// One sample: the cluster chosen for a phrase, and all that a model may condition it on.
struct Choice {
  int position = 0;  ///< From 0 for the second phrase, the first that has a previous one.
  int previous = 0;
  int before = 0;  ///< The cluster before the previous; `Space::clusters` where there is none.
  int cluster = 0;
  int group = 0;

  auto operator<=>(const Choice&) const = default;
};

struct Space {
  int clusters = 1;
  int positions = 1;
  int groups = 1;
};

/// How often each outcome was seen in each context.
class CountTable {
 public:
  CountTable(int contexts, int outcomes);
  void add(int context, int outcome);

  int count(int context, int outcome) const { return counts_[context * outcomes_ + outcome]; }
  int total(int context) const { return totals_[context]; }

  /// Equation 3, or its normalised form.
  double estimate(int context, int outcome, Smoothing smoothing) const;

  /// Witten and Bell's (1991) estimate: the more different outcomes a context has shown, the more weight
  /// goes to `simpler`, a simpler model's probability for the outcome. It has no constant to tune.
  double backed_off(int context, int outcome, double simpler) const;

 private:
  int outcomes_;
  std::vector<int> counts_;
  std::vector<int> totals_;
  std::vector<int> kinds_;
};

/// A model's factors, estimated from some choices.
class Factors {
 public:
  Factors(const Space& space, Smoothing smoothing, const std::vector<Choice>& choices);

  double position(const Choice& choice) const;
  double previous(const Choice& choice) const;
  double cluster(const Choice& choice) const;
  double cluster_given_position(const Choice& choice) const;
  double cluster_given_previous(const Choice& choice) const;
  double cluster_given_two(const Choice& choice) const;
  double cluster_given_group(const Choice& choice) const;
  double joint(const Choice& choice) const;

  /// The cluster's probability given nothing, one factor, or both, each backing off to those before it.
  struct Ladder {
    double plain;
    double given_position;
    double given_previous;
    double given_both;
  };
  Ladder ladder(const Choice& choice) const;
  double backed_off_previous_given_position(const Choice& choice) const;

 private:
  int context(const Choice& choice) const { return choice.position * clusters_ + choice.previous; }
  int history(const Choice& choice) const { return choice.before * clusters_ + choice.previous; }
  int cell(const Choice& choice) const { return context(choice) * clusters_ + choice.cluster; }
  void add(const Choice& choice);
  double plain(int cluster) const;
  double lifted(const Choice& choice) const;
  void learn_lifts(int positions);
  void learn_caution(int positions);

  int clusters_;
  Smoothing smoothing_;
  CountTable position_, previous_, cluster_, joint_;
  CountTable previous_by_position_;
  CountTable by_position_, by_previous_, by_both_, by_two_, by_group_;
  /// [position][cluster]: backed off to `plain`.
  std::vector<double> at_position_;
  /// [previous][cluster]: how much more often it follows than the positions alone would have it.
  std::vector<double> lift_;
  /// How many samples `lifted` is worth against those of one position and previous cluster.
  double caution_ = 1;
};

}  // namespace agogic::models
