// Fits the constants of the agents and the Kalman tracker, and prints src/core/beats/tuning.cpp.
// Usage: train_kalman [ROUNDS]. The path weights start from the shipped ones; all else starts afresh.
#include "core/beats/kalman.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <boost/pfr/core.hpp>
#include <boost/pfr/core_name.hpp>

#include "core/base/random.hpp"
#include "core/beats/agents.hpp"
#include "core/beats/cues.hpp"
#include "core/beats/kalman_training.hpp"
#include "core/metrics/measures.hpp"
#include "support/corpus.hpp"

namespace agogic {
namespace {

/// ASAP's training set, and so much of POP909's that steady, syncopated playing has a say.
std::vector<Performance> training_set() {
  constexpr std::size_t kPopSongs = 60;
  std::vector<Performance> all = corpus::load("asap/train");
  std::erase_if(all, corpus::is_score);
  const std::vector<Performance> pop = corpus::load("pop909");
  all.insert(all.end(), pop.begin(), pop.begin() + kPopSongs);
  return all;
}

struct Examples {
  std::vector<float> cues;
  std::vector<float> labels;

  void add(std::span<const float> own, bool label) {
    cues.insert(cues.end(), own.begin(), own.end());
    labels.push_back(label);
  }
};

/// Logistic regression with a slight ridge, by Newton's method.
std::vector<float> regress(const Examples& examples) {
  const auto labels = Eigen::VectorXf::Map(examples.labels.data(), examples.labels.size());
  const auto cues =
      Eigen::MatrixXf::Map(examples.cues.data(), examples.cues.size() / labels.size(), labels.size());
  const float ridge = 1e-4F * labels.size();
  Eigen::VectorXf weights = Eigen::VectorXf::Zero(cues.rows());
  for (int round = 0; round < 6; ++round) {
    const Eigen::ArrayXf chance = 1 / (1 + (-(cues.transpose() * weights)).array().exp());
    Eigen::MatrixXf hessian = cues * (chance * (1 - chance)).matrix().asDiagonal() * cues.transpose();
    hessian.diagonal().array() += ridge;
    weights += hessian.llt().solve(cues * (labels - chance.matrix()) - ridge * weights);
  }
  return {weights.begin(), weights.end()};
}

void fit_cues(const std::vector<Performance>& performances, Tuning& tuning) {
  constexpr std::size_t kEventsEach = 400;  // Long pieces count no more than short ones.
  Examples beats;
  Examples causal;
  Examples downbeats;
  for (const Performance& performance : performances) {
    const std::vector<Event> events = find_events(*performance.sequence);
    const BeatMatching matching = match_beats(times_of(performance.annotated), event_times(events), 0.05);
    Cues two_sided(events, false);
    Cues one_sided(events, true);
    Random random(events.size());
    for (std::size_t i = 0; i < events.size(); ++i) {
      if (random.below(events.size()) >= kEventsEach) continue;
      const int beat = matching.of_estimate[i];
      beats.add(two_sided.of(i), beat != BeatMatching::kUnpaired);
      causal.add(one_sided.of(i), beat != BeatMatching::kUnpaired);
      if (beat != BeatMatching::kUnpaired)
        downbeats.add(two_sided.of(i), performance.annotated[beat].position == 1);
    }
  }
  tuning.beat_cues = regress(beats);
  tuning.causal_cues = regress(causal);
  tuning.downbeat_cues = regress(downbeats);
}

void fit_subdivisions(const std::vector<Performance>& performances, Tuning& tuning) {
  std::array<double, kSubdivisionBins> counts{};
  double total = 0;
  for (const Performance& performance : performances) {
    const std::vector<double> beats = times_of(performance.annotated);
    const std::vector<double> events = event_times(find_events(*performance.sequence));
    const BeatMatching matching = match_beats(beats, events);
    for (std::size_t i = 0; i < events.size(); ++i) {
      const auto next = std::ranges::upper_bound(beats, events[i]);
      if (matching.of_estimate[i] != BeatMatching::kUnpaired || next == beats.begin() || next == beats.end())
        continue;
      ++counts[static_cast<int>((events[i] - next[-1]) / (next[0] - next[-1]) * kSubdivisionBins)];
      ++total;
    }
  }
  // The floor stands for the grace notes and spread chords that the events' width hides from the count.
  for (int bin = 0; bin < kSubdivisionBins; ++bin)
    tuning.subdivisions[bin] =
        static_cast<float>(std::log(0.1 + 0.9 * counts[bin] / total * kSubdivisionBins));
}

struct Excerpt {
  Onsets onsets;
  std::vector<double> beats;
};

/// The next slower level: half bars where the bar has four beats, and else bars.
std::vector<double> slower_level(const Beats& beats) {
  const bool in_four = std::ranges::count(beats, 4, &Beat::position) * 5 > std::ssize(beats);
  std::vector<double> times;
  for (const Beat& beat : beats)
    if (beat.position == 1 || (in_four && beat.position == 3)) times.push_back(beat.seconds);
  return times;
}

/// From each performance a stretch at random, to be tracked unaided, and its opening, to be tracked from two
/// true beats. Whoever gives a start chooses the level, so half of those are at a slower one than annotated.
std::vector<Excerpt> excerpts_of(const std::vector<Performance>& performances, TrackOptions options,
                                 const Tuning& tuning) {
  constexpr double kSeconds = 45;
  constexpr double kSlowestBeatSeconds = 2.5;
  std::vector<Excerpt> excerpts;
  Random random(1);
  for (const Performance& performance : performances) {
    const auto add = [&](std::vector<double> beats, double from_seconds) {
      Excerpt excerpt{find_onsets(*performance.sequence, options, tuning), std::move(beats)};
      const auto outside = [&](double seconds) {
        return seconds < from_seconds - 0.05 || seconds > from_seconds + kSeconds;
      };
      std::erase_if(excerpt.beats, outside);
      std::erase_if(excerpt.onsets.list, [&](const Onset& onset) { return outside(onset.seconds); });
      excerpts.push_back(std::move(excerpt));
    };
    std::vector<double> beats = times_of(performance.annotated);
    options.start.reset();
    add(beats, random.uniform() * std::max(0.0, beats.back() - kSeconds));
    const std::vector<double> slower = slower_level(performance.annotated);
    if (random.below(2) == 0 && slower.size() > 1 && slower[1] - slower[0] < kSlowestBeatSeconds)
      beats = slower;
    options.start = {beats[0], beats[1]};
    if (is_usable_start(*options.start)) add(beats, beats[0]);
  }
  return excerpts;
}

/// The mean F-measure of the excerpts with a given start, or of those without.
double mean_f(const std::vector<Excerpt>& excerpts, bool started, const TrackOptions& options,
              const Tuning& tuning) {
  double sum = 0;
  int count = 0;
  for (const auto& [onsets, reference] : excerpts) {
    if (onsets.start_period_seconds.has_value() != started) continue;
    const Beats beats =
        options.tracker == Tracker::kKalman
            ? track_kalman(onsets, options, tuning).beats
            : beats_along(run_agents(onsets, Preset::kDefault, tuning).winning_path(), onsets);
    const double f = f_measure(reference, times_of(beats));
    sum += is_missing(f) ? 0 : f;
    ++count;
  }
  return sum / count;
}

struct Knob {
  double PathWeights::* weight;
  double step;
  bool unaided = true;  ///< Whether it bears on tracking without a start, and with one.
  bool started = true;
};

std::vector<Knob> knobs_of(const TrackOptions& options) {
  using W = PathWeights;
  std::vector<Knob> knobs{{&W::beat, 0.4, true, false},
                          {&W::anchored_beat, 0.5, false, true},
                          {&W::anchored_bar_accent, 0.2, false, true},

                          {&W::accent, 0.2},
                          {&W::subdivision, 0.15},
                          {&W::same_division, 0.25},
                          {&W::silence, 0.6},
                          {&W::jump, 1.5},
                          {&W::tempo, 0.25, true, false},
                          {&W::usual_log_period, 0.2, true, false},
                          {&W::division, 0.04, true, false},
                          {&W::usual_log_division, 0.3, true, false},
                          {&W::anchor, 2, false, true},
                          {&W::anchor_slack, 0.08, false, true}};
  if (options.tracker == Tracker::kAgents)
    knobs.insert(knobs.end(), {{&W::correction, 0.08}, {&W::earliness, 0.3}, {&W::lateness, 0.3}});
  if (options.online) knobs.insert(knobs.begin(), {&W::patience, 0.5});
  return knobs;
}

/// Coordinate ascent on the sum of the two protocols' mean F-measures.
void fit_weights(const std::vector<Performance>& performances, const TrackOptions& options, int rounds,
                 Tuning& tuning, PathWeights& weights) {
  constexpr double kLeastGain = 5e-4;  // Less is noise.
  const std::vector<Excerpt> excerpts = excerpts_of(performances, options, tuning);
  double unaided = mean_f(excerpts, false, options, tuning);
  double started = mean_f(excerpts, true, options, tuning);
  const auto improves = [&](const Knob& knob, double change) {
    const double old = weights.*knob.weight;
    const bool is_signed =
        knob.weight == &PathWeights::usual_log_period || knob.weight == &PathWeights::patience;
    if (old + change < 0 && !is_signed) return false;
    weights.*knob.weight += change;
    const double new_unaided = knob.unaided ? mean_f(excerpts, false, options, tuning) : unaided;
    const double new_started = knob.started ? mean_f(excerpts, true, options, tuning) : started;
    if (new_unaided + new_started < unaided + started + kLeastGain) {
      weights.*knob.weight = old;
      return false;
    }
    unaided = new_unaided;
    started = new_started;
    return true;
  };
  for (int round = 0;; ++round) {
    std::fprintf(stderr, "%s%s, round %d: F %.4f unaided, %.4f started (%.0f s)\n",
                 std::string(name_of(options.tracker)).c_str(), options.online ? " on-line" : "", round,
                 unaided, started, corpus::cpu_seconds());
    if (round == rounds) break;
    for (const Knob& knob : knobs_of(options)) {
      const double change = improves(knob, knob.step) ? knob.step : -knob.step;
      while (improves(knob, change)) {
      }
    }
  }
}

/// As a C++ initialiser.
template <typename T>
void print(const T& value) {
  if constexpr (std::is_floating_point_v<T>) {
    std::printf("%.4g", std::round(value * 1e4) / 1e4);
  } else if constexpr (std::ranges::range<T>) {
    std::printf("{");
    for (std::size_t i = 0; i < value.size(); ++i) std::printf("%s%.3fF", i > 0 ? ", " : "", value[i]);
    std::printf("}");
  } else {
    std::printf("{");
    boost::pfr::for_each_field(value, [](const auto& field, std::size_t i) {
      std::printf("%s.%s = ", i > 0 ? ", " : "", std::string(boost::pfr::names_as_array<T>()[i]).c_str());
      print(field);
    });
    std::printf("}");
  }
}

}  // namespace
}  // namespace agogic

int main(int argc, char** argv) {
  using namespace agogic;
  const int rounds = argc > 1 ? std::stoi(argv[1]) : 2;
  const std::vector<Performance> performances = training_set();
  Tuning tuning = shipped_tuning();
  fit_cues(performances, tuning);
  fit_subdivisions(performances, tuning);
  tuning.kalman = {};
  const KalmanFit fit = fit_kalman(performances, ignore_progress, tuning);
  tuning.kalman = fit.parameters;
  std::fprintf(stderr, "EM on %d beats: log-likelihood from %.4f to %.4f\n", fit.beats,
               fit.log_likelihoods.front(), fit.log_likelihoods.back());
  fit_weights(performances, {.tracker = Tracker::kAgents}, rounds, tuning, tuning.agents);
  fit_weights(performances, {.tracker = Tracker::kKalman}, rounds, tuning, tuning.offline);
  fit_weights(performances, {.tracker = Tracker::kKalman, .online = true}, rounds, tuning, tuning.online);

  std::printf(
      "// Written by scripts/train-kalman, from ASAP's training set and POP909's songs 1 to 60. Do not "
      "edit.\n"
      "#include \"core/beats/tuning.hpp\"\n\nnamespace agogic {\n\n"
      "const Tuning& shipped_tuning() {\nstatic const Tuning tuning");
  print(tuning);
  std::printf(";\nreturn tuning;\n}\n\n}  // namespace agogic\n");
}
