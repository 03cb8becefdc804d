#include "core/timing/mixture.hpp"

#include <numbers>

#include <doctest/doctest.h>

#include "core/base/grid.hpp"
#include "core/base/random.hpp"
#include "core/timing/climb.hpp"

using namespace agogic;
using doctest::Approx;

namespace {

/// Three overlapping, correlated clouds in four dimensions.
Points clouds(std::uint64_t seed, double missing_share) {
  Random random(seed);
  Points points;
  for (int i = 0; i < 200; ++i) {
    const double common = random.normal();
    auto& point = points.emplace_back();
    for (int j = 0; j < 4; ++j) {
      point.push_back((j == i % 3 ? 3 : 0) + common + random.normal());
      if (j > 0 && random.uniform() < missing_share) point.back() = kMissing;
    }
  }
  return points;
}

em::Components start_on(const Points& points, const em::Features& features) {
  em::Components start;
  for (int k = 0; k < 3; ++k) {
    Eigen::VectorXd mean = Eigen::VectorXd::Zero(4);
    mean[0] = points[k][0] - features.centre[0];
    start.push_back({1.0 / 3, mean, Eigen::MatrixXd::Identity(4, 4)});
  }
  return start;
}

}  // namespace

TEST_CASE("one Gaussian is the mean and the covariance plus the floor") {
  const Points points{{0, 0}, {2, 2}, {2, 0}, {4, 2}};
  const Gaussian full = fit_mixture(points, {.floor = 0.5})->front();
  CHECK(full.mean == std::vector<double>{2, 1});
  CHECK(full.covariance == std::vector<double>{2.5, 1, 1, 1.5});
  CHECK(fit_mixture(points, {.covariance = Covariance::diagonal, .floor = 0.5})->front().covariance ==
        std::vector<double>{2.5, 0, 0, 1.5});
}

TEST_CASE("densities by hand, with a missing coordinate marginalised") {
  const double log_two_pi = std::log(2 * std::numbers::pi);
  // The determinant is 3, and (1, -1) is at a squared distance of 2.
  const auto members = memberships({{1, {1, 1}, {2, 1, 1, 2}}}, {{2, 0}, {kMissing, 3}});
  CHECK(members[0].log_likelihood == Approx(-log_two_pi - std::log(3) / 2 - 1));
  CHECK(members[1].log_likelihood == Approx(-log_two_pi / 2 - std::log(2) / 2 - 1));

  const Membership halfway = memberships({{0.25, {0}, {1}}, {0.75, {2}, {1}}}, {{1}}).front();
  CHECK(halfway.cluster == 1);
  CHECK(halfway.posterior[0] == Approx(0.25));
}

TEST_CASE("a missing coordinate is estimated by regression, not by its mean") {
  // The complete points lie on y = x + 1, so with x averaging 3 the likeliest mean of y is 4.
  const Points points{{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {8, kMissing}};
  CHECK(fit_mixture(points, {.floor = 1e-4, .tolerance = 1e-6})->front().mean[1] == Approx(4).epsilon(0.002));
}

TEST_CASE("EM never lowers its objective") {
  for (const Covariance covariance : {Covariance::full, Covariance::diagonal, Covariance::shared})
    for (const double missing_share : {0.0, 0.2}) {
      const Points points = clouds(7, missing_share);
      const em::Features features = em::quadratic_features(points, covariance);
      // Without a floor the bare steps must climb, but for the rounding of floats.
      em::Components components = start_on(points, features);
      std::vector<double> bare;
      // With one, the fit that is kept must.
      const MixtureOptions floored{.clusters = 3, .covariance = covariance, .floor = 0.3};
      em::Climb climb(features, floored, components);
      for (int step = 0; step < 25; ++step) {
        const em::Expectation expectation = em::expect(features, components);
        if (step > 0) CHECK(expectation.log_likelihood > bare.back() - 1e-5);
        bare.push_back(expectation.log_likelihood);
        components = em::maximise(features, expectation, {.covariance = covariance, .floor = 0});
        const double before = climb.log_likelihood();
        climb.advance(1);
        CHECK(climb.log_likelihood() >= before);
      }
      CHECK(bare.back() > bare[1] + 0.01);
      CHECK(em::expect(features, climb.best()).log_likelihood == climb.log_likelihood());
    }
}

TEST_CASE("no cluster collapses onto an outlier") {
  Points points = clouds(3, 0);
  points.push_back({12, -12, 12, -12});
  const Mixture mixture = fit_mixture(points, {.clusters = 4}).value();
  for (const Gaussian& gaussian : mixture) CHECK(gaussian.weight * points.size() > kSmallestCluster - 1);
  points.resize(6);
  CHECK_FALSE(fit_mixture(points, {.clusters = 3}));
}

TEST_CASE("a shared covariance is one matrix") {
  const Mixture mixture =
      fit_mixture(clouds(1, 0.1), {.clusters = 3, .covariance = Covariance::shared}).value();
  CHECK(mixture[0].covariance == mixture[2].covariance);
  CHECK(mixture[0].mean != mixture[2].mean);
}

TEST_CASE("free parameters") {
  CHECK(free_parameters(8, 12, Covariance::full) == 7 + 96 + 8 * 78);
  CHECK(free_parameters(8, 12, Covariance::shared) == 7 + 96 + 78);
  CHECK(free_parameters(8, 12, Covariance::diagonal) == 7 + 96 + 96);
}
