#include "core/beats/kalman_training.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/beats/kalman_filter.hpp"
#include "core/beats/search.hpp"
#include "core/beats/tempogram.hpp"

namespace agogic {
namespace {

using enum Belief::Part;

constexpr int kRounds = 20;
constexpr int kFewestBeats = 50;

/// Annotated beats that keep one tempo, as the tracker would observe them.
struct Run {
  double first_seconds = 0;
  double period_seconds = 0;
  std::vector<Observation> observations;
};

/// A run ends where the interval halves or doubles: there the tracker would jump.
void add_runs(std::vector<Run>& runs, const Performance& performance, bool online, const Tuning& tuning) {
  const Onsets onsets =
      find_onsets(*performance.sequence, {.tracker = Tracker::kKalman, .online = online}, tuning);
  Tempogram tempogram(onsets, online);
  const Beats& beats = performance.annotated;
  std::optional<Unsteadiness> unsteadiness;
  for (std::size_t i = 1; i < beats.size(); ++i) {
    const double seconds = beats[i].seconds;
    const double log_interval = std::log2(seconds - beats[i - 1].seconds);
    if (!(std::abs(log_interval) < 3.3)) {  // Outside 0.1 to 10 s.
      unsteadiness.reset();
    } else if (!unsteadiness || std::abs(log_interval - unsteadiness->log_interval) > 1) {
      runs.push_back({seconds, std::exp2(log_interval)});
      unsteadiness = Unsteadiness{.log_interval = log_interval};
    } else {
      runs.back().observations.push_back(
          {seconds, tempogram.peak_near(seconds, log_interval), unsteadiness->octaves});
      unsteadiness = unsteadiness->after(log_interval);
    }
  }
}

/// The mean square of a noise, in its unit.
struct Moment {
  double sum = 0;
  double count = 0;

  void add(double squared, double unit) {
    sum += squared / (unit * unit);
    ++count;
  }

  /// The old value counts as one sample. The floor keeps a metronomic annotation from ending all doubt.
  double deviation(double old) const { return std::max(0.02, std::sqrt((sum + old * old) / (count + 1))); }
};

/// Narrow, then wide.
using SwitchedMoments = std::array<Moment, 2>;

SwitchedNoise noise_of(const SwitchedMoments& moments, const SwitchedNoise& old) {
  const double narrow = moments[0].deviation(old.narrow);
  return {narrow, std::max(narrow, moments[1].deviation(old.wide))};
}

double wide_share(const SwitchedMoments& moments) {
  return std::clamp((moments[1].count + 1) / (moments[0].count + moments[1].count + 2), 0.01, 0.99);
}

struct Expectations {
  Moment period;
  Moment trend;
  SwitchedMoments step;
  SwitchedMoments onset;
  SwitchedMoments tempogram;
  Moment deviation_product;
  Moment squared_deviation;
  double log_likelihood = 0;

  void add(const Observation& seen, const SmoothedBeat& beat) {
    const auto squared_error = [&](double observed, Belief::Part part) {
      return std::pow(observed - beat.belief.mean[part], 2) + beat.belief.variance(part);
    };
    const double time_unit = seen.unsteadiness * beat.prediction.period_seconds;
    step[beat.wide_onset].add(beat.squared_noise[kTime], time_unit);
    onset[beat.wide_onset].add(squared_error(*seen.seconds, kTime), time_unit);
    period.add(beat.squared_noise[kLogPeriod], seen.unsteadiness);
    trend.add(beat.squared_noise[kTrend], seen.unsteadiness);
    if (seen.log_period)
      tempogram[beat.wide_period].add(squared_error(*seen.log_period, kLogPeriod), seen.unsteadiness);
    deviation_product.add(beat.deviation_product, seen.unsteadiness);
    squared_deviation.add(beat.squared_deviation, seen.unsteadiness);
    log_likelihood += beat.log_likelihood;
  }
};

/// The E step. The switches are drawn from their probabilities, with the same draws in each round; given the
/// switches the smoother is exact for the linearised model.
Expectations expect(std::vector<Run>& runs, const KalmanModel& model) {
  Expectations expectations;
  Random random(1);
  for (Run& run : runs) {
    for (Observation& seen : run.observations) seen.thresholds = {random.uniform(), random.uniform()};
    const auto beats =
        smooth(first_belief(run.first_seconds, run.period_seconds, model), run.observations, model);
    for (std::size_t i = 0; i < run.observations.size(); ++i)
      expectations.add(run.observations[i], beats[i + 1]);
  }
  return expectations;
}

/// The M step.
KalmanModel maximise(const Expectations& expected, const KalmanModel& old) {
  return {.inertia = std::clamp(expected.deviation_product.sum / expected.squared_deviation.sum, -0.95, 0.95),
          .period_noise = expected.period.deviation(old.period_noise),
          .trend_noise = expected.trend.deviation(old.trend_noise),
          .step_noise = noise_of(expected.step, old.step_noise),
          .onset_noise = noise_of(expected.onset, old.onset_noise),
          .tempogram_noise = noise_of(expected.tempogram, old.tempogram_noise),
          .onset_outliers = wide_share(expected.onset),
          .tempogram_outliers = wide_share(expected.tempogram)};
}

}  // namespace

KalmanFit fit_kalman(std::span<const Performance> performances, const Progress& progress,
                     const Tuning& tuning) {
  KalmanFit fit{.parameters = tuning.kalman};
  std::vector<Run> online;
  std::vector<Run> offline;
  const double tasks = performances.size() * 2.0;  // Observing takes about as long as all the rounds.
  for (std::size_t i = 0; i < performances.size(); ++i) {
    progress(i / tasks);
    if (!performances[i].sequence || performances[i].annotated.empty()) continue;
    add_runs(online, performances[i], true, tuning);
    add_runs(offline, performances[i], false, tuning);
    ++fit.performances;
  }
  for (const Run& run : offline) fit.beats += static_cast<int>(run.observations.size());
  if (fit.beats < kFewestBeats)
    throw InputError("Fitting needs MIDI files with their annotations, and at least 50 annotated beats.");

  for (int round = 0; round <= kRounds; ++round) {
    const Expectations expected = expect(offline, fit.parameters.offline);
    fit.log_likelihoods.push_back(expected.log_likelihood / fit.beats);
    progress(0.5 + 0.5 * round / kRounds);
    if (round == kRounds) break;
    fit.parameters.offline = maximise(expected, fit.parameters.offline);
    fit.parameters.online = maximise(expect(online, fit.parameters.online), fit.parameters.online);
  }
  return fit;
}

}  // namespace agogic
