// The beam search that the agents and the Kalman tracker share.
//
// Each hypothesis is a path of beats with a forecast of the next. At every onset near its forecast it splits:
// one copy takes the onset as a beat, the other waits. Of the copies that take the same onset at nearly the
// same tempo, the best survives. What a forecast is, and how well an onset fits it, is the `Rule`'s:
//
//     struct Forecast { double due_seconds; double period_seconds; double log_period; ... };
//     Forecast begin(double seconds, double period_seconds, double unsteadiness);
//     Forecast follow(const Forecast&, const BeatStep&, double unsteadiness);
//     double fit(const Forecast&, double error_seconds);  // A log-likelihood, greatest at 0.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "core/beats/step_evidence.hpp"
#include "core/beats/trail.hpp"

namespace agogic {

/// How much successive beat intervals have lately differed, in octaves: a running mean with a floor.
struct Unsteadiness {
  double octaves = 0.12;
  double log_interval = 0;

  Unsteadiness after(double next_log_interval) const {
    constexpr double kFloor = 0.03;
    constexpr double kCeiling = 0.4;  // A fermata is no habit.
    const double change = kFloor + std::min(std::abs(next_log_interval - log_interval), kCeiling);
    return {octaves + 0.15 * (change - octaves), next_log_interval};
  }
};

template <typename Rule>
class BeamSearch {
 public:
  struct Hypothesis {
    Rule::Forecast forecast;
    Unsteadiness unsteadiness;
    double score = 0;
    int onset = 0;
    int division = 0;  ///< The number of events in its last beat.
    int footprint = Footprint::kNone;
  };

  /// Unless there is a given start, paths begin on the first onsets with each of `opening_periods`.
  BeamSearch(Rule rule, const Onsets& onsets, std::vector<double> opening_periods, const PathWeights& weights,
             const Tuning& tuning)
      : rule_(rule),
        onsets_(onsets.list),
        weights_(weights),
        evidence_(onsets, weights, tuning),
        opening_periods_(onsets.start_period_seconds ? std::vector{*onsets.start_period_seconds}
                                                     : std::move(opening_periods)) {}

  /// Takes in the next onset. It looks at no later one.
  void advance(int onset) {
    offers_.clear();
    best_in_bin_.fill(-1);
    bar_ = -HUGE_VAL;
    steps_.fill({.from = -1});
    for (const Hypothesis& hypothesis : live_) bar_ = std::max(bar_, hypothesis.score - kBeam);
    for (std::size_t i = live_.size(); i-- > 0;) {
      offer_in_tempo(live_[i], onset);
      if (i == 0 || live_[i - 1].onset != live_[i].onset) offer_jump(live_[i], onset);
    }
    const bool fixed = onsets_[onset].fixed;
    const auto ended = [&](const Hypothesis& hypothesis) {
      return fixed || hypothesis.score < bar_ ||
             onsets_[onset].seconds >
                 hypothesis.forecast.due_seconds + kPatience * hypothesis.forecast.period_seconds;
    };
    if (offers_.empty() && !live_.empty() && std::ranges::all_of(live_, ended)) force(onset);
    born_.clear();
    accept_offers();
    open(onset);
    opening_ = opening_ && !fixed;
    std::erase_if(live_, ended);
    live_.insert(live_.end(), born_.begin(), born_.end());
    trail_.tidy(live_);
  }

  /// By onset; never empty after the first.
  std::span<const Hypothesis> live() const { return live_; }

  Trail run() && {
    for (std::size_t onset = 0; onset < onsets_.size(); ++onset) advance(static_cast<int>(onset));
    const auto final_score = [&](const Hypothesis& hypothesis) {
      const double unused_seconds = onsets_.back().seconds - onsets_[hypothesis.onset].seconds;
      return hypothesis.score - weights_.silence * unused_seconds / hypothesis.forecast.period_seconds;
    };
    if (!live_.empty()) trail_.winner = std::ranges::max_element(live_, {}, final_score)->footprint;
    return std::move(trail_);
  }

 private:
  // The limits of the search, not of the model: on ASAP's training set, wider ones gain nothing.
  static constexpr double kBeam = 14;         // A path this far behind the best is dropped.
  static constexpr std::size_t kWidth = 6;    // At most so many take one onset.
  static constexpr int kBinsPerOctave = 8;    // Paths in one bin of tempo are duplicates.
  static constexpr double kEarliest = -0.45;  // In periods from the forecast.
  static constexpr double kLatest = 1;
  static constexpr double kPatience = 2.3;  // After so many periods without a beat, a path ends.
  static constexpr int kBins = 8 * kBinsPerOctave;

  struct Offer {
    const Hypothesis* parent;
    BeatStep step;
    double score;
    bool jumps;
  };

  /// The hypotheses on one onset are neighbours in `live_`, and share their steps.
  const BeatStep& step(int from, int to, int beats) {
    BeatStep& known = steps_[std::min<int>(beats, steps_.size()) - 1];
    if (known.from != from || known.beats != beats) known = evidence_.step(from, to, beats);
    return known;
  }

  void offer(const Offer& offer, double log_period) {
    if (offer.score < bar_) return;
    int& best =
        best_in_bin_[std::clamp(static_cast<int>(log_period * kBinsPerOctave + kBins / 2.0), 0, kBins - 1)];
    if (best < 0) {
      best = static_cast<int>(offers_.size());
      offers_.push_back(offer);
    } else if (offer.score > offers_[best].score) {
      offers_[best] = offer;
    }
  }

  void offer_beats(const Hypothesis& parent, int onset, int beats, double error_seconds) {
    double score = parent.score + rule_.fit(parent.forecast, error_seconds);
    if (beats == 1 && onset - parent.onset == parent.division) score += weights_.same_division;
    if (score + evidence_.of_onset(onset) - evidence_.of_silence(beats) < bar_) return;
    const BeatStep& taken = step(parent.onset, onset, beats);
    offer({&parent, taken, score + taken.evidence, false},
          (parent.forecast.log_period + taken.log_interval) / 2);
  }

  void offer_in_tempo(const Hypothesis& parent, int onset) {
    const double error_seconds = onsets_[onset].seconds - parent.forecast.due_seconds;
    const double period_seconds = parent.forecast.period_seconds;
    if (error_seconds < kEarliest * period_seconds) return;
    if (error_seconds < kLatest * period_seconds) offer_beats(parent, onset, 1, error_seconds);
    if (error_seconds < (1 + kEarliest) * period_seconds) return;
    const int silent = rounded_beats(error_seconds / period_seconds);
    // The errors of the silent beats add up.
    offer_beats(parent, onset, 1 + silent,
                (error_seconds - silent * period_seconds) / std::sqrt(1.0 + silent));
  }

  /// Only the best hypothesis on each onset may jump.
  void offer_jump(const Hypothesis& parent, int onset) {
    const double seconds = onsets_[onset].seconds - onsets_[parent.onset].seconds;
    const auto [shortest, longest] = evidence_.period_range();
    const double score = parent.score - weights_.jump;
    if (seconds < shortest || seconds > longest || score + evidence_.of_onset(onset) < bar_) return;
    const BeatStep& taken = step(parent.onset, onset, 1);
    offer({&parent, taken, score + taken.evidence, true}, taken.log_interval);
  }

  /// Where every path would end, the best goes on.
  void force(int onset) {
    const Hypothesis& best = *std::ranges::max_element(live_, {}, &Hypothesis::score);
    const double seconds = onsets_[onset].seconds - onsets_[best.onset].seconds;
    const int beats = rounded_beats(seconds / best.forecast.period_seconds);
    offers_.push_back({&best, step(best.onset, onset, beats), best.score, true});
  }

  static int rounded_beats(double periods) { return static_cast<int>(std::clamp(periods + 0.5, 1.0, 1e6)); }

  void accept_offers() {
    for (std::size_t taken = 0; taken < std::min(kWidth, offers_.size()); ++taken) {
      std::swap(offers_[taken],
                *std::ranges::max_element(std::span(offers_).subspan(taken), {}, &Offer::score));
      const auto& [parent, taken_step, score, jumps] = offers_[taken];
      Hypothesis child{.unsteadiness = parent->unsteadiness.after(taken_step.log_interval),
                       .score = score,
                       .onset = taken_step.to,
                       .division = taken_step.to - taken_step.from};
      if (jumps || taken_step.beats > kLongestRest) {
        const auto [shortest, longest] = evidence_.period_range();
        child.unsteadiness = {.log_interval = taken_step.log_interval};
        child.forecast =
            rule_.begin(taken_step.seconds, std::clamp(taken_step.interval_seconds, shortest, longest),
                        child.unsteadiness.octaves);
      } else {
        child.forecast = rule_.follow(parent->forecast, taken_step, child.unsteadiness.octaves);
      }
      bear(child, {.parent = parent->footprint, .beats = taken_step.beats, .jumped = jumps});
    }
  }

  /// A path may begin on any onset of its first period.
  void open(int onset) {
    if (!opening_) return;
    for (const double period_seconds : opening_periods_) {
      if (onsets_[onset].seconds - onsets_.front().seconds >= period_seconds) continue;
      const Unsteadiness unsteadiness{.log_interval = std::log2(period_seconds)};
      bear({.forecast = rule_.begin(onsets_[onset].seconds, period_seconds, unsteadiness.octaves),
            .unsteadiness = unsteadiness,
            .score = evidence_.of_onset(onset),
            .onset = onset},
           {});
    }
  }

  void bear(Hypothesis hypothesis, Footprint footprint) {
    footprint.onset = hypothesis.onset;
    footprint.period_seconds = static_cast<float>(hypothesis.forecast.period_seconds);
    footprint.score = static_cast<float>(hypothesis.score);
    hypothesis.footprint = trail_.add(footprint);
    born_.push_back(hypothesis);
  }

  Rule rule_;
  const std::vector<Onset>& onsets_;
  const PathWeights& weights_;
  StepEvidence evidence_;
  std::vector<double> opening_periods_;
  bool opening_ = true;
  Trail trail_;
  std::vector<Hypothesis> live_;

  // For the onset at hand.
  double bar_ = 0;  ///< The least score that survives.
  std::array<BeatStep, 4> steps_;
  std::vector<Offer> offers_;
  std::array<int, kBins> best_in_bin_{};
  std::vector<Hypothesis> born_;
};

}  // namespace agogic
