// The switching Kalman filter and its smoother, for the model of kalman_parameters.hpp.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "core/beats/kalman_parameters.hpp"

namespace agogic {

/// A Gaussian belief about the state.
struct Belief {
  enum Part { kTime, kLogPeriod, kTrend };
  std::array<double, 3> mean{};
  std::array<double, 9> covariance{};

  double variance(Part part) const { return covariance[4 * part]; }
};

/// Of a beat that has not been observed yet. The noise that switches is not in `belief`.
struct Prediction {
  Belief belief;
  double period_seconds = 0;  ///< Of the step that leads to it.
  double unsteadiness = 0;
};

/// What is known at a beat where a tempo is taken up.
Belief first_belief(double seconds, double period_seconds, const KalmanModel& model);

/// The extended Kalman filter's time update.
Prediction predict(const Belief& belief, double unsteadiness, const KalmanModel& model);

/// The variance of the beat's observed time about the predicted one.
double onset_variance(const Prediction& prediction, bool wide, const KalmanModel& model);

/// The measurement update for the beat's time, or for its silence. The narrow and the wide case are weighed
/// by their likelihoods and collapsed to one Gaussian.
Belief observe_onset(const Prediction& prediction, std::optional<double> seconds, const KalmanModel& model);

/// The same for the tempogram's peak.
Belief observe_period(const Belief& belief, double log_period, double unsteadiness, const KalmanModel& model);

/// What was observed of one beat in a run.
struct Observation {
  std::optional<double> seconds;
  std::optional<double> log_period;
  double unsteadiness = 0;  ///< Before this beat.
  /// A noise is taken as wide if its probability exceeds this. Training draws them at random.
  std::array<double, 2> thresholds{0.5, 0.5};
};

struct SmoothedBeat {
  Belief belief;
  Prediction prediction;  ///< From the beats before alone.
  bool wide_onset = false;
  bool wide_period = false;
  /// The second moments of the noise in the step to this beat, for each part of the state.
  std::array<double, 3> squared_noise{};
  double deviation_product = 0;  ///< The expectation of (ω' - μ)(ω - μ) over that step.
  double squared_deviation = 0;  ///< That of (ω - μ)².
  double log_likelihood = 0;     ///< Of the observed time, given the beats before.
};

/// Rauch, Tung and Striebel's smoother, over the beats that follow `first`, with each switch set by the
/// filter. The result begins with `first`'s own beat.
std::vector<SmoothedBeat> smooth(const Belief& first, std::span<const Observation> observations,
                                 const KalmanModel& model);

}  // namespace agogic
