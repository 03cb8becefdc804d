#include "core/timing/mixture.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/grid.hpp"
#include "core/base/random.hpp"
#include "core/timing/climb.hpp"

namespace agogic {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using em::Component;
using em::Components;

std::size_t draw_in_proportion(const std::vector<double>& weights, Random& random) {
  double remaining = random.uniform() * std::accumulate(weights.begin(), weights.end(), 0.0);
  std::size_t index = 0;
  while (index + 1 < weights.size() && (remaining -= weights[index]) >= 0) ++index;
  return index;
}

/// Each point's squared distance to its nearest seed, once `seed` is one too.
std::vector<double> nearest_with(const std::vector<double>& seed, const Points& points,
                                 std::vector<double> nearest) {
  for (std::size_t i = 0; i < points.size(); ++i)
    nearest[i] = std::min(nearest[i], squared_distance(points[i], seed));
  return nearest;
}

/// Of `trials` points drawn far from the seeds, the one that brings the rest closest. Updates `nearest`.
std::size_t next_seed(const Points& points, int trials, std::vector<double>& nearest, Random& random) {
  const std::vector<double> before = nearest;
  std::size_t best = 0;
  double least = HUGE_VAL;
  for (int trial = 0; trial < trials; ++trial) {
    const std::size_t drawn = draw_in_proportion(before, random);
    auto after = nearest_with(points[drawn], points, before);
    if (const double total = std::accumulate(after.begin(), after.end(), 0.0); total < least) {
      least = total;
      best = drawn;
      nearest = std::move(after);
    }
  }
  return best;
}

struct Seeding {
  double width;  ///< The seeds' variance, as a multiple of the points' variance about their nearest seed.
  int trials;
};

/// Wide seeds share every point at first and part slowly. On six mazurkas, any width from 20 to 200 gave
/// about 0.1 nats more held-out likelihood than seeds refined by k-means.
constexpr Seeding kWide{30, 1};
/// Puts a seed in each cluster more surely where they lie well apart, as simulated ones do.
constexpr Seeding kCareful{30, 6};
/// Finds the small, outlying clusters that wide seeds miss.
constexpr Seeding kNarrow{0.25, 1};

/// Round Gaussians on points drawn far apart, as in greedy k-means++ (Arthur and Vassilvitskii 2007).
Components seeds(const Points& points, const em::Features& features, const MixtureOptions& options,
                 Seeding seeding, Random random) {
  const int dimensions = features.dimensions;
  Components components;
  const auto& first = points[random.below(points.size())];
  std::vector<double> nearest = nearest_with(first, points, std::vector<double>(points.size(), HUGE_VAL));
  for (int k = 0; k < options.clusters; ++k) {
    const auto& seed = k == 0 ? first : points[next_seed(points, seeding.trials, nearest, random)];
    const VectorXd mean = VectorXd::Map(seed.data(), dimensions) - features.centre;
    components.push_back({1.0 / options.clusters, mean.array().isNaN().select(0, mean)});
  }
  const double variance = std::accumulate(nearest.begin(), nearest.end(), 0.0) / points.size() / dimensions;
  const MatrixXd round =
      MatrixXd::Identity(dimensions, dimensions) * (seeding.width * variance + options.floor);
  for (Component& component : components) component.covariance = round;
  return components;
}

/// The fit with one component, drawn at random, given up for half of another.
Components regrouped(Components components, Random random) {
  const std::size_t removed = random.below(components.size());
  const std::size_t halved = (removed + 1 + random.below(components.size() - 1)) % components.size();
  em::split_into(components[halved], components[removed]);
  return components;
}

Components components_of(const Mixture& mixture, const VectorXd& centre) {
  const auto size = centre.size();
  Components components;
  for (const auto& [weight, mean, covariance] : mixture)
    components.push_back(
        {weight, VectorXd::Map(mean.data(), size) - centre, MatrixXd::Map(covariance.data(), size, size)});
  return components;
}

std::optional<Mixture> mixture_of(const Components& components, const VectorXd& centre) {
  if (components.empty()) return std::nullopt;
  Mixture mixture;
  for (const auto& [weight, centred, covariance] : components) {
    const VectorXd mean = centred + centre;
    mixture.push_back(
        {weight, {mean.begin(), mean.end()}, {covariance.data(), covariance.data() + covariance.size()}});
  }
  return mixture;
}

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
  const std::uint64_t rounds = options.clusters == 1 ? 1 : 1 + options.regroupings;
  Components best;
  double highest = -HUGE_VAL;
  for (std::uint64_t round = 0; round < rounds; ++round) {
    std::vector<em::Climb> climbs;
    for (std::uint64_t start = 0; start < starts; ++start) {
      const Random random(options.seed, {round, start});
      const Seeding seeding = round > 0 ? kNarrow : start == 1 ? kCareful : kWide;
      const bool fresh = best.empty() || start % 3 == 0;
      climbs.emplace_back(
          features, options,
          fresh ? seeds(points, features, options, seeding, random) : regrouped(best, random));
    }
    if (const em::Climb winner = em::race(std::move(climbs)); winner.log_likelihood() > highest) {
      highest = winner.log_likelihood();
      best = winner.best();
    }
  }
  return mixture_of(best, features.centre);
}

std::optional<Mixture> refit_mixture(const Mixture& start, const Points& points,
                                     const MixtureOptions& options) {
  const em::Features features = em::quadratic_features(points, options.covariance);
  const em::Climb climb(features, options, components_of(start, features.centre));
  return mixture_of(em::race({climb}).best(), features.centre);
}

std::vector<Membership> memberships(const Mixture& mixture, const Points& points) {
  if (points.empty()) return {};
  const em::Features features = em::quadratic_features(points, Covariance::full);
  std::vector<Membership> members;
  em::expect(features, components_of(mixture, features.centre), &members);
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
