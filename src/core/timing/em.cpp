#include "core/timing/em.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/base/grid.hpp"

// No sum here is left to Eigen's reductions or products, whose order of adding depends on the machine.

namespace agogic::em {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// A point adds nothing to a component's moments below this responsibility.
constexpr float kNegligible = 1e-5F;

/// A covariance S under the sweep operator (Goodnight 1979). With coordinates o swept and m not, its
/// blocks are -inverse(S_oo), the regression of m on o, and the covariance of m given o.
struct Swept {
  MatrixXd matrix;
  double log_determinant = 0;  ///< Of S_oo.
};

/// `direction` is 1 to sweep a coordinate and -1 to undo that.
void sweep(Swept& swept, int coordinate, double direction, VectorXd& column) {
  MatrixXd& matrix = swept.matrix;
  column = matrix.col(coordinate);
  const double inverse = 1 / column[coordinate];
  swept.log_determinant += std::log(direction * column[coordinate]);
  for (int j = 0; j < matrix.cols(); ++j)
    if (column[j] != 0) matrix.col(j) -= column * (column[j] * inverse);
  matrix.col(coordinate) = column * (direction * inverse);
  matrix.row(coordinate) = column * (direction * inverse);
  matrix(coordinate, coordinate) = -inverse;
}

Swept sweep_all(const MatrixXd& covariance) {
  Swept swept{covariance};
  VectorXd column;
  for (int coordinate = 0; coordinate < covariance.cols(); ++coordinate) sweep(swept, coordinate, 1, column);
  return swept;
}

/// A component as the points of one pattern see it.
struct Marginal {
  Swept swept;
  VectorXd known_mean;        ///< 0 at the missing coordinates.
  VectorXd swept_mean;        ///< The swept matrix times `known_mean`.
  std::vector<Term> density;  ///< Gives log(weight * density) from the features.
};

Marginal marginal_of(const Component& component, Swept swept, const Pattern& pattern,
                     const Features& features) {
  const int dimensions = features.dimensions;
  VectorXd known_mean = component.mean;
  VectorXd column;
  for (const int coordinate : pattern.missing) {
    sweep(swept, coordinate, -1, column);
    known_mean[coordinate] = 0;
  }
  VectorXd swept_mean = VectorXd::Zero(dimensions);
  for (int j = 0; j < dimensions; ++j) swept_mean += swept.matrix.col(j) * known_mean[j];
  const auto known = static_cast<double>(dimensions - pattern.missing.size());
  double constant =
      std::log(component.weight) - (known * std::log(2 * std::numbers::pi) + swept.log_determinant) / 2;
  for (int j = 0; j < dimensions; ++j) constant += swept_mean[j] * known_mean[j] / 2;

  // The weights of products with a missing coordinate mean nothing, but those products are 0.
  std::vector<Term> density(features.products.size());
  for (int feature = 0; feature < std::ssize(density); ++feature) {
    const auto [i, j] = features.products[feature];
    const double weight = i == dimensions   ? constant
                          : j == dimensions ? -swept_mean[i]
                                            : swept.matrix(i, j) * (i == j ? 0.5 : 1);
    density[feature] = {static_cast<float>(weight), feature};
  }
  return {std::move(swept), std::move(known_mean), std::move(swept_mean), std::move(density)};
}

/// Gives each component's responsibility for the block's points, and returns their log-likelihoods.
Lanes assign(const Block& block, const std::vector<Marginal>& marginals, std::vector<Lanes>& responsibility) {
  // Keeps the exponentials clear of subnormal numbers, which are slow.
  constexpr float kLowestLog = -40;
  Lanes highest = Lanes::Constant(-HUGE_VALF);
  for (std::size_t k = 0; k < marginals.size(); ++k) {
    responsibility[k] = weighted_sum(marginals[k].density, block.by_feature.data());
    highest = highest.max(responsibility[k]);
  }
  Lanes total = Lanes::Zero();
  for (Lanes& share : responsibility) {
    share = (share - highest).max(kLowestLog).exp();
    total += share;
  }
  const Lanes inverse = 1 / total;
  for (Lanes& share : responsibility) share *= inverse;
  return highest + total.log();
}

void accumulate(const Block& block, const Lanes& responsibility, std::span<Lanes> sums) {
  std::array<Term, kLanes> terms;
  std::size_t count = 0;
  for (int lane = 0; lane < std::ssize(block.points); ++lane) {
    terms[count] = {responsibility[lane], lane};
    count += responsibility[lane] > kNegligible;
  }
  for (std::size_t chunk = 0; chunk < sums.size(); ++chunk)
    sums[chunk] += weighted_sum({terms.data(), count}, &block.by_point[chunk * kLanes]);
}

MatrixXd moments_from(std::span<const Lanes> sums, const Features& features) {
  MatrixXd moments = MatrixXd::Zero(features.dimensions + 1, features.dimensions + 1);
  for (std::size_t feature = 0; feature < features.products.size(); ++feature) {
    const auto [i, j] = features.products[feature];
    moments(i, j) = moments(j, i) = sums[feature / kLanes][feature % kLanes];
  }
  return moments;
}

/// Fills in the moments of the missing coordinates by their expectation given the known ones.
void complete(MatrixXd& moments, const Pattern& pattern, const Marginal& marginal, const VectorXd& mean) {
  const auto one = mean.size();
  VectorXd regression(one + 1);
  for (const int m : pattern.missing) {
    regression << marginal.swept.matrix.col(m), mean[m] - marginal.swept_mean[m];
    for (const int other : pattern.missing) regression[other] = 0;
    VectorXd column = VectorXd::Zero(one + 1);
    for (int j = 0; j <= one; ++j) column += moments.col(j) * regression[j];
    for (int j = 0; j <= one; ++j) column[m] += column[j] * regression[j];
    moments.col(m) = column;
    moments.row(m) = column;
  }
  for (const int i : pattern.missing)
    for (const int j : pattern.missing) moments(i, j) += moments(one, one) * marginal.swept.matrix(i, j);
}

Membership membership_of(const std::vector<Lanes>& responsibility, const Lanes& log_likelihood, int lane) {
  Membership member{.log_likelihood = log_likelihood[lane]};
  for (const Lanes& share : responsibility) member.posterior.push_back(share[lane]);
  member.cluster = static_cast<int>(std::ranges::max_element(member.posterior) - member.posterior.begin());
  return member;
}

}  // namespace

Expectation expect(const Features& features, const Components& components, std::vector<Membership>* members) {
  const std::size_t count = components.size();
  const int size = features.dimensions + 1;
  Expectation expectation{0, std::vector<MatrixXd>(count, MatrixXd::Zero(size, size))};
  if (members) members->resize(features.point_count);
  std::vector<Swept> inverses;
  for (std::size_t k = 0; k < count; ++k) {
    const bool shared = k > 0 && components[k].covariance == components[0].covariance;
    inverses.push_back(shared ? inverses.front() : sweep_all(components[k].covariance));
    if (is_missing(inverses.back().log_determinant)) expectation.log_likelihood = kMissing;
  }
  std::vector<Marginal> marginals(count);
  std::vector<Lanes> responsibility(count);
  for (const Pattern& pattern : features.patterns) {
    for (std::size_t k = 0; k < count; ++k)
      marginals[k] = marginal_of(components[k], inverses[k], pattern, features);
    std::vector<Lanes> all_sums(count * features.chunks, Lanes::Zero());
    const auto sums = [&](std::size_t k) {
      return std::span(all_sums).subspan(k * features.chunks, features.chunks);
    };
    for (const Block& block : pattern.blocks) {
      const Lanes log_likelihood = assign(block, marginals, responsibility);
      for (std::size_t k = 0; k < count; ++k) accumulate(block, responsibility[k], sums(k));
      for (int lane = 0; lane < std::ssize(block.points); ++lane) {
        expectation.log_likelihood += log_likelihood[lane];
        if (members) (*members)[block.points[lane]] = membership_of(responsibility, log_likelihood, lane);
      }
    }
    for (std::size_t k = 0; k < count; ++k) {
      MatrixXd moments = moments_from(sums(k), features);
      complete(moments, pattern, marginals[k], components[k].mean);
      expectation.moments[k] += moments;
    }
  }
  expectation.log_likelihood /= features.point_count;
  return expectation;
}

Components maximise(const Features& features, const Expectation& expectation, const MixtureOptions& options) {
  const int dimensions = features.dimensions;
  double total = 0;
  for (const MatrixXd& moments : expectation.moments) total += moments(dimensions, dimensions);
  Components components;
  MatrixXd pooled = MatrixXd::Zero(dimensions, dimensions);
  for (const MatrixXd& moments : expectation.moments) {
    const double points = std::max<double>(moments(dimensions, dimensions), kNegligible);
    Component component{points / total, moments.col(dimensions).head(dimensions) / points,
                        moments.topLeftCorner(dimensions, dimensions) / points};
    for (int j = 0; j < dimensions; ++j) component.covariance.col(j) -= component.mean * component.mean[j];
    component.covariance.diagonal().array() += options.floor;
    if (options.covariance == Covariance::diagonal)
      component.covariance = VectorXd(component.covariance.diagonal()).asDiagonal();
    pooled += component.weight * component.covariance;
    components.push_back(std::move(component));
  }
  if (options.covariance == Covariance::shared)
    for (Component& component : components) component.covariance = pooled;
  return components;
}

}  // namespace agogic::em
