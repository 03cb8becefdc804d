#include "core/models/counts.hpp"

namespace agogic::models {

CountTable::CountTable(int contexts, int outcomes)
    : outcomes_(outcomes), counts_(contexts * outcomes), totals_(contexts), kinds_(contexts) {}

void CountTable::add(int context, int outcome) {
  kinds_[context] += counts_[context * outcomes_ + outcome]++ == 0;
  ++totals_[context];
}

double CountTable::estimate(int context, int outcome, Smoothing smoothing) const {
  const int samples = total(context);
  // The paper's 1/n is undefined in a context that was never seen.
  const double extra = 1.0 / (smoothing == Smoothing::paper && samples > 0 ? samples : outcomes_);
  return (count(context, outcome) + extra) / (samples + 1);
}

double CountTable::backed_off(int context, int outcome, double simpler) const {
  if (total(context) == 0) return simpler;
  return (count(context, outcome) + kinds_[context] * simpler) / (total(context) + kinds_[context]);
}

Factors::Factors(const Space& space, Smoothing smoothing)
    : clusters_(space.clusters),
      smoothing_(smoothing),
      position_(1, space.positions),
      previous_(1, clusters_),
      cluster_(1, clusters_),
      joint_(1, space.positions * clusters_ * clusters_),
      previous_by_position_(space.positions, clusters_),
      by_position_(space.positions, clusters_),
      by_previous_(clusters_, clusters_),
      by_both_(space.positions * clusters_, clusters_),
      by_two_((clusters_ + 1) * clusters_, clusters_),
      by_group_(space.groups, clusters_) {}

void Factors::add(const Choice& choice) {
  position_.add(0, choice.position);
  previous_.add(0, choice.previous);
  cluster_.add(0, choice.cluster);
  joint_.add(0, cell(choice));
  previous_by_position_.add(choice.position, choice.previous);
  by_position_.add(choice.position, choice.cluster);
  by_previous_.add(choice.previous, choice.cluster);
  by_both_.add(context(choice), choice.cluster);
  by_two_.add(history(choice), choice.cluster);
  by_group_.add(choice.group, choice.cluster);
}

double Factors::position(const Choice& choice) const {
  return position_.estimate(0, choice.position, smoothing_);
}

double Factors::previous(const Choice& choice) const {
  return previous_.estimate(0, choice.previous, smoothing_);
}

double Factors::cluster(const Choice& choice) const {
  return cluster_.estimate(0, choice.cluster, smoothing_);
}

double Factors::cluster_given_position(const Choice& choice) const {
  return by_position_.estimate(choice.position, choice.cluster, smoothing_);
}

double Factors::cluster_given_previous(const Choice& choice) const {
  return by_previous_.estimate(choice.previous, choice.cluster, smoothing_);
}

double Factors::cluster_given_two(const Choice& choice) const {
  return by_two_.estimate(history(choice), choice.cluster, smoothing_);
}

double Factors::cluster_given_group(const Choice& choice) const {
  return by_group_.estimate(choice.group, choice.cluster, smoothing_);
}

double Factors::joint(const Choice& choice) const { return joint_.estimate(0, cell(choice), smoothing_); }

/// Here `given_both` is the two factors' evidence multiplied as if it were independent, not yet normalised.
Factors::Ladder Factors::lower_rungs(const Choice& choice, int cluster) const {
  const double plain = cluster_.backed_off(0, cluster, 1.0 / clusters_);
  const double given_position = by_position_.backed_off(choice.position, cluster, plain);
  const double given_previous = by_previous_.backed_off(choice.previous, cluster, plain);
  return {plain, given_position, given_previous, given_position * given_previous / plain};
}

Factors::Ladder Factors::ladder(const Choice& choice) const {
  double total = 0;
  for (int other = 0; other < clusters_; ++other) total += lower_rungs(choice, other).given_both;
  Ladder rungs = lower_rungs(choice, choice.cluster);
  rungs.given_both = by_both_.backed_off(context(choice), choice.cluster, rungs.given_both / total);
  return rungs;
}

double Factors::backed_off_previous_given_position(const Choice& choice) const {
  const double plain = previous_.backed_off(0, choice.previous, 1.0 / clusters_);
  return previous_by_position_.backed_off(choice.position, choice.previous, plain);
}

double Factors::frequency(const Choice& choice) const {
  return static_cast<double>(joint_.count(0, cell(choice))) / joint_.total(0);
}

double Factors::context_frequency(const Choice& choice) const {
  return static_cast<double>(by_both_.total(context(choice))) / joint_.total(0);
}

}  // namespace agogic::models
