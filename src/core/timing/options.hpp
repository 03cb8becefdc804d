#pragma once

#include <cstdint>

#include "core/timing/mixture.hpp"
#include "core/timing/phrases.hpp"

namespace agogic {

/// What is done to each phrase's tempo, so that clusters sort shapes and not fast players from slow.
enum class Normalisation {
  mean,     ///< Divided by its mean: 1 is the phrase's own tempo.
  log,      ///< Its natural log, less the mean of that: 0 is the phrase's own tempo.
  z_score,  ///< Less its mean, in standard deviations.
  none,     ///< In beats a second.
};

/// No map with more colours than this can be read.
inline constexpr int kMostClusters = 32;

struct TimingOptions {
  PhraseOptions phrases;
  Normalisation normalisation = Normalisation::mean;
  int smoothing_beats = 1;  ///< The width of a moving average over the tempo; 1 is none.
  Covariance covariance = Covariance::full;
  double floor = 1e-3;    ///< Added to each variance; from 1e-6 to 1.
  int clusters = 0;       ///< 0 chooses the count by cross-validation.
  int max_clusters = 16;  ///< The largest count that cross-validation tries.
  int folds = 5;
  int starts = 2;  ///< Of each fit in cross-validation. The final fit has four rounds of 10 or more.
  std::uint64_t seed = 1;

  bool operator==(const TimingOptions&) const = default;
};

}  // namespace agogic
