// One step of expectation maximisation, with missing coordinates marginalised (Ghahramani and Jordan 1994).
// Private to the mixture.
#pragma once

#include <vector>

#include "core/timing/features.hpp"

namespace agogic::em {

struct Component {
  double weight = 1;
  Eigen::VectorXd mean;  ///< Less `Features::centre`.
  Eigen::MatrixXd covariance;
};

using Components = std::vector<Component>;

struct Expectation {
  double log_likelihood = 0;  ///< Mean a point; not finite if rounding has ruined a covariance.
  /// For each component, the expected sum of z z' over its share of the points, z being a point and a 1.
  std::vector<Eigen::MatrixXd> moments;
};

/// Fills `members`, if given, with an entry for each point.
Expectation expect(const Features& features, const Components& components,
                   std::vector<Membership>* members = nullptr);

Components maximise(const Features& features, const Expectation& expectation, const MixtureOptions& options);

}  // namespace agogic::em
