#include "core/timing/features.hpp"

#include <map>

#include "core/base/grid.hpp"

namespace agogic::em {
namespace {

Eigen::VectorXd centre_of(const Points& points, int dimensions) {
  Eigen::ArrayXd sum = Eigen::ArrayXd::Zero(dimensions);
  Eigen::ArrayXd count = sum;
  for (const auto& point : points)
    for (int i = 0; i < dimensions; ++i)
      if (!is_missing(point[i])) {
        sum[i] += point[i];
        count[i] += 1;
      }
  // A coordinate that no point has sits at the level of the others.
  double level = 0;
  double known = 0;
  for (int i = 0; i < dimensions; ++i) {
    level += sum[i];
    known += count[i];
  }
  return (count > 0).select(sum / count, level / known);
}

Block block_of(std::span<const int> members, const Points& points, const Features& features) {
  Block block{.points = {members.begin(), members.end()},
              .by_feature = std::vector<Lanes>(features.products.size(), Lanes::Zero()),
              .by_point = std::vector<Lanes>(features.chunks * kLanes, Lanes::Zero())};
  std::vector<double> z(features.dimensions + 1, 1);
  for (int lane = 0; lane < std::ssize(members); ++lane) {
    const auto& point = points[members[lane]];
    for (int i = 0; i < features.dimensions; ++i)
      z[i] = is_missing(point[i]) ? 0 : point[i] - features.centre[i];
    for (int feature = 0; feature < std::ssize(features.products); ++feature) {
      const auto [i, j] = features.products[feature];
      const auto product = static_cast<float>(z[i] * z[j]);
      block.by_feature[feature][lane] = product;
      block.by_point[feature / kLanes * kLanes + lane][feature % kLanes] = product;
    }
  }
  return block;
}

}  // namespace

Features quadratic_features(const Points& points, Covariance covariance) {
  const int dimensions = static_cast<int>(points.front().size());
  Features features{dimensions, static_cast<int>(points.size()), centre_of(points, dimensions)};
  for (int j = 0; j <= dimensions; ++j)
    for (int i = 0; i <= j; ++i)
      if (covariance != Covariance::diagonal || i == j || j == dimensions)
        features.products.emplace_back(i, j);
  features.chunks = static_cast<int>(features.products.size() + kLanes - 1) / kLanes;

  std::map<std::vector<int>, std::vector<int>> members_by_missing;
  for (int point = 0; point < features.point_count; ++point) {
    std::vector<int> missing;
    for (int i = 0; i < dimensions; ++i)
      if (is_missing(points[point][i])) missing.push_back(i);
    members_by_missing[missing].push_back(point);
  }
  for (const auto& [missing, members] : members_by_missing) {
    Pattern pattern{missing, {}};
    for (std::size_t first = 0; first < members.size(); first += kLanes) {
      const auto size = std::min<std::size_t>(kLanes, members.size() - first);
      pattern.blocks.push_back(block_of(std::span(members).subspan(first, size), points, features));
    }
    features.patterns.push_back(std::move(pattern));
  }
  return features;
}

}  // namespace agogic::em
