#include "core/models/counts.hpp"

#include <array>
#include <cmath>
#include <numeric>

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

Factors::Factors(const Space& space, Smoothing smoothing, const std::vector<Choice>& choices)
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
      by_group_(space.groups, clusters_) {
  for (const Choice& choice : choices) add(choice);
  learn_lifts(space.positions);
  learn_caution(space.positions);
}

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

double Factors::plain(int cluster) const { return cluster_.backed_off(0, cluster, 1.0 / clusters_); }

/// One step of iterative proportional fitting. The plain transition counts would count twice what the
/// previous cluster says only by being typical of its position.
void Factors::learn_lifts(int positions) {
  // Samples' worth of belief that there is no lift. From 2 to 40 gave the same scores on six mazurkas.
  constexpr double kLiftPrior = 5;
  std::vector<double> expected(clusters_ * clusters_);
  for (int position = 0; position < positions; ++position)
    for (int cluster = 0; cluster < clusters_; ++cluster) {
      at_position_.push_back(by_position_.backed_off(position, cluster, plain(cluster)));
      for (int previous = 0; previous < clusters_; ++previous)
        expected[previous * clusters_ + cluster] +=
            previous_by_position_.count(position, previous) * at_position_.back();
    }
  for (int pair = 0; pair < clusters_ * clusters_; ++pair)
    lift_.push_back((by_previous_.count(pair / clusters_, pair % clusters_) + kLiftPrior) /
                    (expected[pair] + kLiftPrior));
}

/// The position's and the previous cluster's effects together, without any that is peculiar to the pair.
double Factors::lifted(const Choice& choice) const {
  const double* at_position = &at_position_[choice.position * clusters_];
  const double* lift = &lift_[choice.previous * clusters_];
  return at_position[choice.cluster] * lift[choice.cluster] /
         std::inner_product(lift, lift + clusters_, at_position, 0.0);
}

/// By leave-one-out likelihood. The greatest caution stays where the counts say nothing.
void Factors::learn_caution(int positions) {
  constexpr std::array<double, 4> kCautions{128, 32, 8, 2};
  std::array<double, kCautions.size()> likelihood{};
  for (Choice choice; choice.position < positions; ++choice.position)
    for (choice.previous = 0; choice.previous < clusters_; ++choice.previous) {
      const int others = by_both_.total(context(choice)) - 1;
      for (choice.cluster = 0; others > 0 && choice.cluster < clusters_; ++choice.cluster) {
        const int count = by_both_.count(context(choice), choice.cluster);
        if (count == 0) continue;
        const double prior = lifted(choice);
        for (std::size_t i = 0; i < kCautions.size(); ++i)
          likelihood[i] += count * std::log((count - 1 + kCautions[i] * prior) / (others + kCautions[i]));
      }
    }
  std::size_t best = 0;
  for (std::size_t i = 1; i < kCautions.size(); ++i)
    if (likelihood[i] > likelihood[best] + 1e-9) best = i;
  caution_ = kCautions[best];
}

Factors::Ladder Factors::ladder(const Choice& choice) const {
  const int cluster = choice.cluster;
  const int both = context(choice);
  return {plain(cluster), at_position_[choice.position * clusters_ + cluster],
          by_previous_.backed_off(choice.previous, cluster, plain(cluster)),
          (by_both_.count(both, cluster) + caution_ * lifted(choice)) / (by_both_.total(both) + caution_)};
}

double Factors::backed_off_previous_given_position(const Choice& choice) const {
  const double plain = previous_.backed_off(0, choice.previous, 1.0 / clusters_);
  return previous_by_position_.backed_off(choice.position, choice.previous, plain);
}

}  // namespace agogic::models
