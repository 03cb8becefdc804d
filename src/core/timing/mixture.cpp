#include "core/timing/mixture.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/grid.hpp"
#include "core/base/random.hpp"
#include "core/timing/em.hpp"

namespace agogic {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using em::Component;
using em::Components;

/// The starts race: after each heat of this many steps the worse half drops out.
constexpr int kHeatSteps = 6;
constexpr int kMostSteps = 300;

std::size_t draw_in_proportion(const std::vector<double>& weights, Random& random) {
  double remaining = random.uniform() * std::accumulate(weights.begin(), weights.end(), 0.0);
  std::size_t index = 0;
  while (index + 1 < weights.size() && (remaining -= weights[index]) >= 0) ++index;
  return index;
}

/// Narrow round Gaussians on points drawn far apart, as in k-means++ (Arthur and Vassilvitskii 2007).
Components seeds(const Points& points, const em::Features& features, const MixtureOptions& options,
                 Random random) {
  const int dimensions = features.dimensions;
  Components components;
  std::vector<double> nearest(points.size(), HUGE_VAL);
  for (int k = 0; k < options.clusters; ++k) {
    const auto& seed = points[k == 0 ? random.below(points.size()) : draw_in_proportion(nearest, random)];
    for (std::size_t i = 0; i < points.size(); ++i)
      nearest[i] = std::min(nearest[i], squared_distance(points[i], seed));
    const VectorXd mean = VectorXd::Map(seed.data(), dimensions) - features.centre;
    components.push_back({1.0 / options.clusters, mean.array().isNaN().select(0, mean)});
  }
  const double variance = std::accumulate(nearest.begin(), nearest.end(), 0.0) / points.size() / dimensions;
  const MatrixXd round =
      MatrixXd::Identity(dimensions, dimensions) * (variance * 0.25 + 1e-2 * options.floor);
  for (Component& component : components) component.covariance = round;
  return components;
}

/// One start's way uphill.
class Climb {
 public:
  Climb(const em::Features& features, const MixtureOptions& options, Components start)
      : features_(&features), options_(&options), next_(std::move(start)) {}

  void advance(int steps) {
    for (int i = 0; i < steps && !finished_; ++i) step();
  }

  /// Empty, with a likelihood of minus infinity, until there is a fit without a collapsed cluster.
  const Components& best() const { return best_; }
  double log_likelihood() const { return log_likelihood_; }

 private:
  void step() {
    const em::Expectation expectation = em::expect(*features_, next_);
    Components following = em::maximise(*features_, expectation, *options_);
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

  /// Puts half of the heaviest component, split along its widest coordinate, in a collapsed one's place.
  bool replace_collapsed(Components& components) const {
    Component& lightest = *std::ranges::min_element(components, {}, &Component::weight);
    Component& heaviest = *std::ranges::max_element(components, {}, &Component::weight);
    if (components.size() == 1 || lightest.weight * features_->point_count > kSmallestCluster - 0.5)
      return false;
    const VectorXd variances = heaviest.covariance.diagonal();
    const auto widest = std::max_element(variances.begin(), variances.end()) - variances.begin();
    const VectorXd offset = heaviest.covariance.col(widest) / (2 * std::sqrt(variances[widest]));
    heaviest.weight = (heaviest.weight + lightest.weight) / 2;
    lightest = heaviest;
    heaviest.mean += offset;
    lightest.mean -= offset;
    return true;
  }

  const em::Features* features_;
  const MixtureOptions* options_;
  Components next_;
  bool next_is_fitted_ = false;  ///< Not seeds or a split, which may not have the form asked for.
  Components best_;
  double log_likelihood_ = -HUGE_VAL;
  double previous_ = -HUGE_VAL;
  int replacements_ = 0;
  bool finished_ = false;
};

}  // namespace

double squared_distance(const std::vector<double>& first, const std::vector<double>& second) {
  double sum = 0;
  for (std::size_t i = 0; i < first.size(); ++i)
    if (const double difference = first[i] - second[i]; !is_missing(difference))
      sum += difference * difference;
  return sum;
}

std::optional<Mixture> fit_mixture(const Points& points, const MixtureOptions& options) {
  if (points.empty()) return std::nullopt;
  const em::Features features = em::quadratic_features(points, options.covariance);
  const std::uint64_t starts = options.clusters == 1 ? 1 : options.starts;
  std::vector<Climb> climbs;
  for (std::uint64_t start = 0; start < starts; ++start)
    climbs.emplace_back(features, options, seeds(points, features, options, Random(options.seed, {start})));
  for (std::size_t racing = climbs.size(); racing > 1; racing /= 2) {
    for (std::size_t i = 0; i < racing; ++i) climbs[i].advance(kHeatSteps);
    std::stable_sort(climbs.begin(), climbs.begin() + racing, [](const Climb& first, const Climb& second) {
      return first.log_likelihood() > second.log_likelihood();
    });
  }
  for (Climb& climb : climbs) {
    climb.advance(kMostSteps);
    if (climb.best().empty()) continue;
    Mixture mixture;
    for (const auto& [weight, centred, covariance] : climb.best()) {
      const VectorXd mean = centred + features.centre;
      mixture.push_back(
          {weight, {mean.begin(), mean.end()}, {covariance.data(), covariance.data() + covariance.size()}});
    }
    return mixture;
  }
  return std::nullopt;
}

std::vector<Membership> memberships(const Mixture& mixture, const Points& points) {
  if (points.empty()) return {};
  const em::Features features = em::quadratic_features(points, Covariance::full);
  const int dimensions = features.dimensions;
  Components components;
  for (const auto& [weight, mean, covariance] : mixture)
    components.push_back({weight, VectorXd::Map(mean.data(), dimensions) - features.centre,
                          MatrixXd::Map(covariance.data(), dimensions, dimensions)});
  std::vector<Membership> members;
  em::expect(features, components, &members);
  return members;
}

double total_log_likelihood(const std::vector<Membership>& members) {
  double total = 0;
  for (const Membership& member : members) total += member.log_likelihood;
  return total;
}

int free_parameters(int clusters, int dimensions, Covariance covariance) {
  const int matrix = dimensions * (dimensions + 1) / 2;
  const int spread = covariance == Covariance::full     ? clusters * matrix
                     : covariance == Covariance::shared ? matrix
                                                        : clusters * dimensions;
  return clusters - 1 + clusters * dimensions + spread;
}

}  // namespace agogic
