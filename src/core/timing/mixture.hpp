// Gaussian mixtures: equations 1 and 2 of Li, Dixon, Black and Plumbley (2016).
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace agogic {

enum class Covariance { full, diagonal, shared };

struct Gaussian {
  double weight = 1;
  std::vector<double> mean;
  std::vector<double> covariance;  ///< The whole square matrix, floor included.

  bool operator==(const Gaussian&) const = default;
};

using Mixture = std::vector<Gaussian>;

/// Points of one length. A coordinate that is kMissing is marginalised.
using Points = std::vector<std::vector<double>>;

/// Over the coordinates that both points have.
double squared_distance(const std::vector<double>& first, const std::vector<double>& second);

/// A cluster that holds fewer points than this has collapsed.
inline constexpr int kSmallestCluster = 4;

struct MixtureOptions {
  int clusters = 1;
  Covariance covariance = Covariance::full;
  double floor = 1e-3;  ///< Added to the diagonal of each covariance.
  int starts = 5;
  std::uint64_t seed = 1;
  double tolerance = 1e-3;  ///< A step that gains less log-likelihood a point ends the fit.
  /// Further rounds of starts, most from the best fit so far with one cluster removed and another split.
  int regroupings = 0;
};

/// The likeliest mixture that expectation maximisation reaches from several starts. Nothing if a cluster
/// collapses in all of them, which a single cluster never does.
std::optional<Mixture> fit_mixture(const Points& points, const MixtureOptions& options);

/// The same from one given start, such as a fit to part of the points.
std::optional<Mixture> refit_mixture(const Mixture& start, const Points& points,
                                     const MixtureOptions& options);

struct Membership {
  int cluster = 0;                ///< The likeliest.
  std::vector<double> posterior;  ///< For each cluster.
  double log_likelihood = 0;      ///< Of the point; natural log.
};

std::vector<Membership> memberships(const Mixture& mixture, const Points& points);

double total_log_likelihood(const std::vector<Membership>& members);

int free_parameters(int clusters, int dimensions, Covariance covariance);

}  // namespace agogic
