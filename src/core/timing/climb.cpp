#include "core/timing/climb.hpp"

#include <algorithm>
#include <utility>

namespace agogic::em {

void split_into(Component& halved, Component& removed) {
  const Eigen::VectorXd variances = halved.covariance.diagonal();
  const auto widest = std::max_element(variances.begin(), variances.end()) - variances.begin();
  const Eigen::VectorXd offset = halved.covariance.col(widest) / (2 * std::sqrt(variances[widest]));
  halved.weight = (halved.weight + removed.weight) / 2;
  removed = halved;
  halved.mean += offset;
  removed.mean -= offset;
}

Climb::Climb(const Features& features, const MixtureOptions& options, Components start)
    : features_(&features), options_(&options), next_(std::move(start)) {}

void Climb::advance(int steps) {
  for (int i = 0; i < steps && !finished_; ++i) step();
}

void Climb::step() {
  const Expectation expectation = expect(*features_, next_);
  Components following = maximise(*features_, expectation, *options_);
  const bool was_fitted = std::exchange(next_is_fitted_, true);
  if (!std::isfinite(expectation.log_likelihood)) {
    finished_ = true;
  } else if (replace_collapsed(following)) {
    finished_ = ++replacements_ > 2 * options_->clusters;
    next_is_fitted_ = false;
    previous_ = -HUGE_VAL;
  } else if (was_fitted) {
    // With a floor added, a step near the top can lose a little. Such a step is not kept.
    finished_ = expectation.log_likelihood - previous_ < options_->tolerance;
    previous_ = expectation.log_likelihood;
    if (previous_ > log_likelihood_) {
      log_likelihood_ = previous_;
      best_ = std::move(next_);
    }
  }
  next_ = std::move(following);
}

bool Climb::replace_collapsed(Components& components) const {
  Component& lightest = *std::ranges::min_element(components, {}, &Component::weight);
  if (components.size() == 1 || lightest.weight * features_->point_count > kSmallestCluster - 0.5)
    return false;
  split_into(*std::ranges::max_element(components, {}, &Component::weight), lightest);
  return true;
}

Climb race(std::vector<Climb> climbs) {
  // On six mazurkas, heats of 10 steps picked no better winners than heats of 6.
  constexpr int kHeatSteps = 6;
  constexpr int kMostSteps = 300;
  for (std::size_t racing = climbs.size(); racing > 1; racing /= 2) {
    for (std::size_t i = 0; i < racing; ++i) climbs[i].advance(kHeatSteps);
    std::stable_sort(climbs.begin(), climbs.begin() + racing, [](const Climb& first, const Climb& second) {
      return first.log_likelihood() > second.log_likelihood();
    });
  }
  for (Climb& climb : climbs) {
    climb.advance(kMostSteps);
    if (!climb.best().empty()) return std::move(climb);
  }
  return std::move(climbs.front());
}

}  // namespace agogic::em
