#include "core/beats/kalman.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/beats/kalman_filter.hpp"
#include "core/beats/search.hpp"
#include "core/beats/tempogram.hpp"

namespace agogic {
namespace {

using enum Belief::Part;

struct KalmanRule {
  struct Forecast {
    double due_seconds;
    double period_seconds;
    double log_period;
    /// The log density of the next onset is, for each noise, `peak - curvature * error²`.
    std::array<double, 2> peak;
    std::array<double, 2> curvature;
    Prediction prediction;
    double log_period_variance;
  };

  const KalmanModel& model;
  Tempogram& tempogram;

  Forecast forecast_from(const Belief& belief, double unsteadiness) const {
    Forecast next{.log_period = belief.mean[kLogPeriod],
                  .prediction = predict(belief, unsteadiness, model),
                  .log_period_variance = belief.variance(kLogPeriod)};
    next.due_seconds = next.prediction.belief.mean[kTime];
    next.period_seconds = next.prediction.period_seconds;
    const double unit = Unsteadiness{}.octaves * next.period_seconds;  // So that no tempo is favoured.
    for (const bool wide : {false, true}) {
      const double precision = 1 / onset_variance(next.prediction, wide, model);
      const double share = wide ? model.onset_outliers : 1 - model.onset_outliers;
      next.peak[wide] = std::log(share * unit * std::sqrt(precision));
      next.curvature[wide] = precision / 2;
    }
    return next;
  }

  Forecast begin(double seconds, double period_seconds, double unsteadiness) const {
    return forecast_from(first_belief(seconds, period_seconds, model), unsteadiness);
  }

  Forecast follow(const Forecast& forecast, const BeatStep& step, double unsteadiness) const {
    Prediction prediction = forecast.prediction;
    for (int silent = 1; silent < step.beats; ++silent)
      prediction = predict(observe_onset(prediction, std::nullopt, model), prediction.unsteadiness, model);
    Belief belief = observe_onset(prediction, step.seconds, model);
    if (const auto peak = tempogram.peak_near(step.seconds, step.log_interval))
      belief = observe_period(belief, *peak, prediction.unsteadiness, model);
    return forecast_from(belief, unsteadiness);
  }

  static double fit(const Forecast& forecast, double error_seconds) {
    const double squared = error_seconds * error_seconds;
    return std::max(forecast.peak[0] - forecast.curvature[0] * squared,
                    forecast.peak[1] - forecast.curvature[1] * squared);
  }
};

using Hypothesis = BeamSearch<KalmanRule>::Hypothesis;

/// A third of an octave apart, so that any usual tempo is within reach of one.
std::vector<double> opening_periods() { return {0.25, 0.315, 0.4, 0.5, 0.63, 0.8, 1, 1.26, 1.6, 2}; }

KalmanPoint point_of(const Belief& belief, double seconds, bool outlier) {
  return {seconds, belief.mean[kLogPeriod], std::sqrt(belief.variance(kTime)),
          std::sqrt(belief.variance(kLogPeriod)), outlier};
}

/// Smooths a part of the path that keeps one tempo. Its silent beats move to where the smoother has them.
void smooth_run(std::span<const Footprint> run, const Onsets& onsets, const KalmanModel& model,
                Tempogram& tempogram, KalmanTrack& track) {
  const double first_seconds = onsets.list[run.front().onset].seconds;
  const double period_seconds = run.front().period_seconds;
  while (track.beats[track.path.size()].seconds < first_seconds)  // Silent beats on the way to a new tempo.
    track.path.push_back(
        point_of(first_belief(0, period_seconds, model), track.beats[track.path.size()].seconds, true));

  std::vector<Observation> observations;
  Unsteadiness unsteadiness{.log_interval = std::log2(period_seconds)};
  for (std::size_t i = 1; i < run.size(); ++i) {
    const double seconds = onsets.list[run[i].onset].seconds;
    const double log_interval = std::log2((seconds - onsets.list[run[i - 1].onset].seconds) / run[i].beats);
    observations.insert(observations.end(), run[i].beats - 1, {.unsteadiness = unsteadiness.octaves});
    observations.push_back({seconds, tempogram.peak_near(seconds, log_interval), unsteadiness.octaves});
    unsteadiness = unsteadiness.after(log_interval);
  }
  const auto smoothed = smooth(first_belief(first_seconds, period_seconds, model), observations, model);
  for (std::size_t i = 0; i < smoothed.size(); ++i) {
    const auto beat = track.beats.begin() + track.path.size();
    if (i > 0 && !observations[i - 1].seconds)
      beat->seconds =
          std::clamp(smoothed[i].belief.mean[kTime], std::midpoint(beat[-1].seconds, beat->seconds),
                     std::midpoint(beat->seconds, beat[1].seconds));
    track.path.push_back(point_of(smoothed[i].belief, beat->seconds, smoothed[i].wide_onset));
  }
}

/// Turns the changing verdicts of the filters into beats that are never taken back.
class Listener {
 public:
  Listener(const Onsets& onsets, const PathWeights& weights) : onsets_(onsets.list), weights_(weights) {}

  /// Taps through the silence that lasts until the next onset, each time a beat has plainly gone by.
  void await(double until_seconds) {
    if (!leader_) return;
    const KalmanRule::Forecast& forecast = leader_->forecast;
    const bool steady = KalmanRule::fit(forecast, kEventWidthSeconds) < forecast.peak[0] - weights_.silence;
    for (int silent = steady ? 0 : 1; silent < kSilentBeats; ++silent) {
      const double seconds = forecast.due_seconds + silent * forecast.period_seconds;
      if (seconds > heard_seconds_ && seconds + kEventWidthSeconds < until_seconds)
        tap(seconds, *leader_, kSilentConfidence);
    }
  }

  /// Once the filters have taken in an onset: is the best path one that takes it as a beat, or one that waits
  /// for the next?
  void judge(int onset, std::span<const Hypothesis> live) {
    const double seconds = onsets_[onset].seconds;
    const double gap_seconds = onset > 0 ? seconds - heard_seconds_ : 0;
    heard_seconds_ = seconds;
    const Hypothesis* best = nullptr;
    double best_score = -HUGE_VAL;
    for (const Hypothesis& hypothesis : live) {
      const double score =
          hypothesis.score + (hypothesis.onset == onset ? 0 : prospect(hypothesis, seconds, gap_seconds));
      if (score <= best_score) continue;
      best = &hypothesis;
      best_score = score;
    }
    leader_ = *best;
    if (onsets_[onset].fixed)
      record({seconds, onsets_[onset].position, 1}, *best);
    else if (best->onset == onset)
      tap(seconds, *best, regularity(track_.beats, seconds));
  }

  /// A listener cannot know that the last note was the last, and taps on as through any silence.
  KalmanTrack finish() && {
    await(HUGE_VAL);
    return std::move(track_);
  }

 private:
  static constexpr double kRefractory =
      0.3;                                // In periods: a listener who has just tapped does not tap again.
  static constexpr int kSilentBeats = 3;  // After these the listener waits for a note.

  /// What a waiting path can hope for from the next onset, which is supposed to come after a like gap.
  double prospect(const Hypothesis& hypothesis, double seconds, double gap_seconds) const {
    const KalmanRule::Forecast& forecast = hypothesis.forecast;
    const double late_seconds =
        seconds + std::min(gap_seconds, forecast.period_seconds / 2) - forecast.due_seconds;
    return weights_.patience + KalmanRule::fit(forecast, std::max(0.0, late_seconds));
  }

  void tap(double seconds, const Hypothesis& by, float confidence) {
    if (track_.beats.empty() ||
        seconds - track_.beats.back().seconds > kRefractory * by.forecast.period_seconds)
      record({seconds, 0, confidence}, by);
  }

  void record(const Beat& beat, const Hypothesis& by) {
    track_.beats.push_back(beat);
    track_.path.push_back({beat.seconds, by.forecast.log_period,
                           std::sqrt(by.forecast.prediction.belief.variance(kTime)),
                           std::sqrt(by.forecast.log_period_variance)});
  }

  const std::vector<Onset>& onsets_;
  const PathWeights& weights_;
  std::optional<Hypothesis> leader_;
  double heard_seconds_ = 0;
  KalmanTrack track_;
};

KalmanTrack track_offline(const Onsets& onsets, const KalmanModel& model, const Tuning& tuning) {
  Tempogram tempogram(onsets, false);
  const std::vector<Footprint> path =
      BeamSearch(KalmanRule{model, tempogram}, onsets, opening_periods(), tuning.offline, tuning)
          .run()
          .winning_path();
  KalmanTrack track{.beats = beats_along(path, onsets)};
  for (auto first = path.begin(); first != path.end();) {
    const auto last = std::find_if(first + 1, path.end(), [](const Footprint& footprint) {
      return footprint.jumped || footprint.beats > kLongestRest;
    });
    smooth_run({first, last}, onsets, model, tempogram, track);
    first = last;
  }
  return track;
}

KalmanTrack track_online(const Onsets& onsets, const KalmanModel& model, const Tuning& tuning) {
  Tempogram tempogram(onsets, true);
  BeamSearch search(KalmanRule{model, tempogram}, onsets, opening_periods(), tuning.online, tuning);
  Listener listener(onsets, tuning.online);
  for (int onset = 0; onset < static_cast<int>(onsets.list.size()); ++onset) {
    listener.await(onsets.list[onset].first_seconds);
    search.advance(onset);
    listener.judge(onset, search.live());
  }
  return std::move(listener).finish();
}

}  // namespace

KalmanTrack track_kalman(const Onsets& onsets, const TrackOptions& options, const Tuning& tuning) {
  const KalmanParameters parameters = options.kalman.value_or(tuning.kalman);
  return options.online ? track_online(onsets, parameters.online, tuning)
                        : track_offline(onsets, parameters.offline, tuning);
}

}  // namespace agogic
