// Fitting the Kalman tracker to annotated performances, by expectation-maximisation.
#pragma once

#include <span>
#include <vector>

#include "core/base/music.hpp"
#include "core/base/progress.hpp"
#include "core/beats/kalman_parameters.hpp"
#include "core/beats/tuning.hpp"

namespace agogic {

struct KalmanFit {
  KalmanParameters parameters;  ///< For TrackOptions::kalman.
  int performances = 0;         ///< That had both notes and annotated beats.
  int beats = 0;
  /// Before each round and after the last: the mean log density, in 1/s, that the off-line model gives to
  /// a beat's time before seeing it.
  std::vector<double> log_likelihoods;
};

/// Starts from `tuning`'s parameters. Performances without notes or beats are passed over.
/// Throws InputError if fewer than 50 beats are left.
KalmanFit fit_kalman(std::span<const Performance> performances, const Progress& progress = ignore_progress,
                     const Tuning& tuning = shipped_tuning());

}  // namespace agogic
