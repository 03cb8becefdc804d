// With z a point followed by a 1, a Gaussian's log density is a weighted sum of the products z[i] z[j],
// and its moments are weighted sums of the same products. They are computed once, so that both halves of
// an EM step are plain sums of float vectors. Private to the mixture.
#pragma once

#include <span>
#include <vector>

#include <Eigen/Core>

#include "core/timing/mixture.hpp"

namespace agogic::em {

/// Eight SIMD registers: enough independent sums to keep the adders busy.
inline constexpr int kLanes = 32;
using Lanes = Eigen::Array<float, kLanes, 1>;

struct Term {
  float weight;
  int row;
};

/// Eigen's matrix product orders its sums by the machine's caches and registers. Here each lane adds in
/// the order of `terms`, so the page and the command get the same bits; and zeros cost nothing.
inline Lanes weighted_sum(std::span<const Term> terms, const Lanes* rows) {
  Lanes sum = Lanes::Zero();
  for (const auto [weight, row] : terms) sum += weight * rows[row];
  return sum;
}

/// Up to kLanes points, laid out both ways.
struct Block {
  std::vector<int> points;
  std::vector<Lanes> by_feature;  ///< [feature], a lane for each point.
  std::vector<Lanes> by_point;    ///< [chunk * kLanes + point], a lane for each feature of that chunk.
};

/// The points that lack the same coordinates. Their features take those as 0.
struct Pattern {
  std::vector<int> missing;
  std::vector<Block> blocks;
};

struct Features {
  int dimensions = 0;
  int point_count = 0;
  Eigen::VectorXd centre;                     ///< Taken from every point, so that floats lose fewer digits.
  std::vector<std::pair<int, int>> products;  ///< (i, j) of each feature, i <= j.
  int chunks = 0;                             ///< Of kLanes features.
  std::vector<Pattern> patterns;
};

/// A diagonal covariance needs no products of two different coordinates.
Features quadratic_features(const Points& points, Covariance covariance);

}  // namespace agogic::em
