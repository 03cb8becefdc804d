// Runs expectation maximisation from one start, and races several. Private to the mixture.
#pragma once

#include <cmath>
#include <vector>

#include "core/timing/em.hpp"

namespace agogic::em {

/// Gives `removed` half of `halved`, which is split along its widest coordinate.
void split_into(Component& halved, Component& removed);

class Climb {
 public:
  Climb(const Features& features, const MixtureOptions& options, Components start);

  /// Stops early at the top.
  void advance(int steps);

  /// The likeliest fit so far. Empty, with a likelihood of minus infinity, until there is one without a
  /// collapsed cluster.
  const Components& best() const { return best_; }
  double log_likelihood() const { return log_likelihood_; }

 private:
  void step();
  bool replace_collapsed(Components& components) const;

  const Features* features_;
  const MixtureOptions* options_;
  Components next_;
  bool next_is_fitted_ = false;  ///< Not seeds or a split, which may lack the covariance asked for.
  Components best_;
  double log_likelihood_ = -HUGE_VAL;
  double previous_ = -HUGE_VAL;
  int replacements_ = 0;
  bool finished_ = false;
};

/// After each heat of a few steps the worse half drops out; the winner is taken to the top.
Climb race(std::vector<Climb> climbs);

}  // namespace agogic::em
