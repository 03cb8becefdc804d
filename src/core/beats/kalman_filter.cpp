#include "core/beats/kalman_filter.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <Eigen/Core>
#include <Eigen/LU>

namespace agogic {
namespace {

using Eigen::Matrix3d;
using Eigen::Vector3d;
using enum Belief::Part;

auto mean_of(Belief& belief) { return Vector3d::Map(belief.mean.data()); }
auto mean_of(const Belief& belief) { return Vector3d::Map(belief.mean.data()); }
auto covariance_of(Belief& belief) { return Matrix3d::Map(belief.covariance.data()); }
auto covariance_of(const Belief& belief) { return Matrix3d::Map(belief.covariance.data()); }

double square(double value) { return value * value; }

double variance(const SwitchedNoise& noise, bool wide, double unit) {
  return square(unit * (wide ? noise.wide : noise.narrow));
}

double time_unit(const Prediction& prediction) { return prediction.unsteadiness * prediction.period_seconds; }

/// The Jacobian of the dynamics.
Matrix3d transition(double period_seconds, const KalmanModel& model) {
  return Matrix3d{
      {1, std::numbers::ln2 * period_seconds, 0}, {0, model.inertia, 1 - model.inertia}, {0, 0, 1}};
}

Belief with_step_noise(const Prediction& prediction, bool wide, const KalmanModel& model) {
  Belief belief = prediction.belief;
  belief.covariance[0] += variance(model.step_noise, wide, time_unit(prediction));
  return belief;
}

/// Kalman's measurement update, for one part of the state.
Belief update(Belief belief, Belief::Part part, double observed, double noise_variance) {
  const Vector3d cross = covariance_of(belief).col(part);
  const Vector3d gain = cross * (1 / (cross[part] + noise_variance));
  mean_of(belief) += gain * (observed - belief.mean[part]);
  covariance_of(belief).noalias() -= gain * cross.transpose();
  return belief;
}

Belief update_time(const Prediction& prediction, std::optional<double> seconds, bool wide,
                   const KalmanModel& model) {
  const Belief belief = with_step_noise(prediction, wide, model);
  return seconds ? update(belief, kTime, *seconds, variance(model.onset_noise, wide, time_unit(prediction)))
                 : belief;
}

/// The comb passes over the very onsets that are observed as times, and successive combs overlap. So a peak
/// is not the independent witness that the filter takes it for, and counts for less.
Belief update_period(const Belief& belief, double log_period, bool wide, double unsteadiness,
                     const KalmanModel& model) {
  constexpr double kOverlap =
      12;  // At 1, EM lets the period chase each interval, and training F falls by 0.01.
  return update(belief, kLogPeriod, log_period,
                kOverlap * variance(model.tempogram_noise, wide, unsteadiness));
}

/// The posterior probability that an innovation came from the wide noise.
double wide_probability(double innovation, double narrow_variance, double wide_variance, double prior) {
  const double exponent = square(innovation) / 2 * (1 / wide_variance - 1 / narrow_variance);
  return prior / (prior + (1 - prior) * std::sqrt(wide_variance / narrow_variance) * std::exp(exponent));
}

double wide_onset_probability(const Prediction& prediction, std::optional<double> seconds,
                              const KalmanModel& model) {
  if (!seconds) return model.onset_outliers;
  return wide_probability(*seconds - prediction.belief.mean[kTime], onset_variance(prediction, false, model),
                          onset_variance(prediction, true, model), model.onset_outliers);
}

double wide_period_probability(const Belief& belief, double log_period, double unsteadiness,
                               const KalmanModel& model) {
  const auto total = [&](bool wide) {
    return belief.variance(kLogPeriod) + variance(model.tempogram_noise, wide, unsteadiness);
  };
  return wide_probability(log_period - belief.mean[kLogPeriod], total(false), total(true),
                          model.tempogram_outliers);
}

/// The Gaussian with the mean and covariance of a mixture of two.
Belief collapse(Belief narrow, const Belief& wide, double wide_share) {
  const Vector3d apart = mean_of(wide) - mean_of(narrow);
  mean_of(narrow) += wide_share * apart;
  covariance_of(narrow) += wide_share * (covariance_of(wide) - covariance_of(narrow));
  covariance_of(narrow).noalias() += (wide_share * (1 - wide_share) * apart) * apart.transpose();
  return narrow;
}

double onset_log_likelihood(const Prediction& prediction, double seconds, const KalmanModel& model) {
  const auto density = [&](bool wide) {
    const double total = onset_variance(prediction, wide, model);
    return std::exp(-square(seconds - prediction.belief.mean[kTime]) / (2 * total)) /
           std::sqrt(2 * std::numbers::pi * total);
  };
  constexpr double kLeastDensity = 1e-6;  // So that one pause does not outweigh a performance.
  return std::log(kLeastDensity + std::lerp(density(false), density(true), model.onset_outliers));
}

SmoothedBeat filter_step(const Belief& before, const Observation& seen, const KalmanModel& model) {
  SmoothedBeat beat{.prediction = predict(before, seen.unsteadiness, model)};
  beat.wide_onset = wide_onset_probability(beat.prediction, seen.seconds, model) > seen.thresholds[0];
  beat.belief = update_time(beat.prediction, seen.seconds, beat.wide_onset, model);
  if (seen.seconds) beat.log_likelihood = onset_log_likelihood(beat.prediction, *seen.seconds, model);
  if (!seen.log_period) return beat;
  beat.wide_period =
      wide_period_probability(beat.belief, *seen.log_period, seen.unsteadiness, model) > seen.thresholds[1];
  beat.belief = update_period(beat.belief, *seen.log_period, beat.wide_period, seen.unsteadiness, model);
  return beat;
}

/// Turns the filtered `belief` into the smoothed one, and fills in the moments of the step to `next`.
void smoother_step(Belief& belief, SmoothedBeat& next, const KalmanModel& model) {
  const Belief predicted = with_step_noise(next.prediction, next.wide_onset, model);
  const Matrix3d jacobian = transition(next.prediction.period_seconds, model);
  const Matrix3d gain = covariance_of(belief) * jacobian.transpose() * covariance_of(predicted).inverse();
  const Vector3d surprise = mean_of(next.belief) - mean_of(predicted);
  const Vector3d shift = gain * surprise;
  mean_of(belief) += shift;
  covariance_of(belief) += gain * (covariance_of(next.belief) - covariance_of(predicted)) * gain.transpose();

  const Matrix3d own = covariance_of(belief);
  const Matrix3d lagged = covariance_of(next.belief) * gain.transpose();  // Of the next state with this one.
  const Matrix3d spread = covariance_of(next.belief) + (jacobian * own - 2 * lagged) * jacobian.transpose();
  Vector3d::Map(next.squared_noise.data()) = (surprise - jacobian * shift).cwiseAbs2() + spread.diagonal();

  const Vector3d deviation(0, 1, -1);
  const double mean_deviation = deviation.dot(mean_of(belief));
  next.squared_deviation = square(mean_deviation) + deviation.dot(own * deviation);
  next.deviation_product = (next.belief.mean[kLogPeriod] - belief.mean[kTrend]) * mean_deviation +
                           (lagged.row(kLogPeriod) - own.row(kTrend)).dot(deviation);
}

}  // namespace

Belief first_belief(double seconds, double period_seconds, const KalmanModel& model) {
  constexpr double kDoubt = 0.12;  // In octaves: how much successive intervals usually differ.
  Belief belief{.mean = {seconds, std::log2(period_seconds), std::log2(period_seconds)}};
  covariance_of(belief).bottomRightCorner<2, 2>().setConstant(square(kDoubt));
  covariance_of(belief)(kTime, kTime) = variance(model.onset_noise, false, kDoubt * period_seconds);
  covariance_of(belief)(kLogPeriod, kLogPeriod) += square(kDoubt * model.period_noise);
  return belief;
}

Prediction predict(const Belief& belief, double unsteadiness, const KalmanModel& model) {
  const auto [seconds, log_period, trend] = belief.mean;
  // Between 1/16 s and 16 s, whatever an outlier has done to the belief.
  Prediction next{.period_seconds = std::exp2(std::clamp(log_period, -4.0, 4.0)),
                  .unsteadiness = unsteadiness};
  next.belief.mean = {seconds + next.period_seconds, trend + model.inertia * (log_period - trend), trend};
  const Matrix3d jacobian = transition(next.period_seconds, model);
  auto covariance = covariance_of(next.belief);
  covariance.noalias() = jacobian * covariance_of(belief) * jacobian.transpose();
  covariance(kLogPeriod, kLogPeriod) += square(unsteadiness * model.period_noise);
  covariance(kTrend, kTrend) += square(unsteadiness * model.trend_noise);
  return next;
}

double onset_variance(const Prediction& prediction, bool wide, const KalmanModel& model) {
  return prediction.belief.variance(kTime) + variance(model.step_noise, wide, time_unit(prediction)) +
         variance(model.onset_noise, wide, time_unit(prediction));
}

Belief observe_onset(const Prediction& prediction, std::optional<double> seconds, const KalmanModel& model) {
  return collapse(update_time(prediction, seconds, false, model),
                  update_time(prediction, seconds, true, model),
                  wide_onset_probability(prediction, seconds, model));
}

Belief observe_period(const Belief& belief, double log_period, double unsteadiness,
                      const KalmanModel& model) {
  const auto updated = [&](bool wide) {
    return update_period(belief, log_period, wide, unsteadiness, model);
  };
  return collapse(updated(false), updated(true),
                  wide_period_probability(belief, log_period, unsteadiness, model));
}

std::vector<SmoothedBeat> smooth(const Belief& first, std::span<const Observation> observations,
                                 const KalmanModel& model) {
  std::vector<SmoothedBeat> beats{{.belief = first}};
  beats.reserve(observations.size() + 1);
  for (const Observation& seen : observations) beats.push_back(filter_step(beats.back().belief, seen, model));
  for (std::size_t i = observations.size(); i > 0; --i) smoother_step(beats[i - 1].belief, beats[i], model);
  return beats;
}

}  // namespace agogic
