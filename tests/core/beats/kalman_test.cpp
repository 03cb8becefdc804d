#include <cmath>

#include <doctest/doctest.h>

#include "core/base/error.hpp"
#include "core/beats/kalman_filter.hpp"
#include "core/beats/kalman_training.hpp"
#include "core/beats/tempogram.hpp"
#include "core/simulate/simulate.hpp"
#include "support/pulse.hpp"

using namespace agogic;
using enum Belief::Part;

TEST_CASE("the filter's update is Kalman's") {
  // With one noise there is no switch: the prior's variance 0.03 and the noise's 0.01 give a gain of 3/4.
  const KalmanModel model{.step_noise = {0, 0}, .onset_noise = {0.1, 0.1}};
  const Prediction prediction{{{2, 0, 0}, {0.03, 0.01, 0, 0.01, 0.02, 0, 0, 0, 0.01}}, 1, 1};
  const Belief belief = observe_onset(prediction, 2.2, model);
  CHECK(belief.mean[kTime] == doctest::Approx(2.15));
  CHECK(belief.mean[kLogPeriod] == doctest::Approx(0.05));
  CHECK(belief.variance(kTime) == doctest::Approx(0.0075));
}

TEST_CASE("an outlier moves the phase and hardly the tempo") {
  const KalmanModel model;
  Belief belief = first_belief(0, 0.5, model);
  for (int i = 1; i < 20; ++i) belief = observe_onset(predict(belief, 0.05, model), 0.5 * i, model);
  belief = observe_onset(predict(belief, 0.05, model), 10.2, model);
  CHECK(belief.mean[kTime] > 10.15);
  CHECK(std::exp2(belief.mean[kLogPeriod]) < 0.53);  // The interval was 0.7.
}

TEST_CASE("the smoother places a silent beat between its neighbours") {
  const KalmanModel model;
  const std::vector<Observation> seen{{1, {}, 0.1}, {{}, {}, 0.1}, {3.2, {}, 0.1}, {4.3, {}, 0.1}};
  const SmoothedBeat silent = smooth(first_belief(0, 1, model), seen, model)[2];
  CHECK(silent.prediction.belief.mean[kTime] == doctest::Approx(2));
  CHECK(std::abs(silent.belief.mean[kTime] - 2.1) < 0.03);
  CHECK(silent.belief.variance(kTime) < silent.prediction.belief.variance(kTime));
}

TEST_CASE("the tempogram peaks at a pulse's period") {
  Onsets onsets;
  for (const Beat& beat : pulse(120, 0.5, 30))
    onsets.list.push_back({.seconds = beat.seconds});  // Each of height 1/2.
  Tempogram causal(onsets, true);
  Tempogram two_sided(onsets, false);
  const int bin = 2 * Tempogram::kBinsPerOctave;
  CHECK(causal.strength(128, bin) == doctest::Approx((0.73 + 0.73 * 0.73 + 0.73 * 0.73 * 0.73) / 2));
  CHECK(causal.strength(120, bin) == 0);
  CHECK(two_sided.strength(127.5, bin) == doctest::Approx(0.55 + 0.55 * 0.55 + 0.55 * 0.55 * 0.55));
  CHECK(std::abs(*two_sided.peak_near(128, -0.85) + 1) < 0.01);
  CHECK(!two_sided.peak_near(500, -1));
}

TEST_CASE("EM makes the annotated beats likelier, also those it has not seen") {
  const KalmanFit fit = fit_kalman(simulate({.performances = 3, .seed = 1}).performances);
  CHECK(fit.performances == 3);
  CHECK(fit.log_likelihoods.back() > fit.log_likelihoods.front());
  const std::vector<Performance> others = simulate({.performances = 3, .seed = 2}).performances;
  Tuning refitted = shipped_tuning();
  refitted.kalman = fit.parameters;
  CHECK(fit_kalman(others, ignore_progress, refitted).log_likelihoods.front() >
        fit_kalman(others).log_likelihoods.front());
}

TEST_CASE("parameters fitted to a metronome still track") {
  const Beats beats = pulse(1, 0.5, 200);
  const Performance metronome{.sequence = std::make_shared<Sequence>(notes_on(beats)), .annotated = beats};
  const KalmanFit fit = fit_kalman({&metronome, 1});
  CHECK(track(*metronome.sequence, {.tracker = Tracker::kKalman, .kalman = fit.parameters}).size() ==
        beats.size());
}

TEST_CASE("fitting needs notes and beats") {
  const Performance annotation{.annotated = pulse(1, 0.5, 200)};
  CHECK_THROWS_AS(fit_kalman({&annotation, 1}), InputError);
}
