// A semi-Markov model, searched with a beam. A step leads from one struck beat to the next, over any silent
// beats between. Every chord that it passes votes on the period and the phase that the step implies for it,
// and a running tempo resists change.
#include "core/learned/beat_path.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/learned/tune.hpp"

namespace agogic::learned {
namespace {

// Weights of log probabilities, and costs in the same units. Set by coordinate search on the held-out works.
TUNE(kBeatWeight, 1.0);
TUNE(kBeatBias, 0.5);
TUNE(kPeriodWeight, 0.3);
TUNE(kPhaseWeight, 0.4);
TUNE(kPeriodFloor, 0.003);
TUNE(kPhaseFloor, 0.005);
TUNE(kSilentCost, 0.3);
TUNE(kTempoWeight, 2.0);
TUNE(kTempoScale, 0.2);  // Octaves.
TUNE(kTempoFollowing, 0.5);
TUNE(kVoteSeconds, 0.25);   // Chords closer together than this share their votes.
TUNE(kUntrackedCost, 2.5);  // For each vote outside the beats.
TUNE(kBreakCost, 25);

// Bounds on the search. Wider ones changed nothing on the held-out works.
TUNE(kCandidateAbove, 0.02);
TUNE(kBeam, 14);
constexpr int kStatesPerNode = 6;
constexpr int kMostNodesSpanned = 32;
constexpr int kMostBeatsPerStep = 12;
constexpr double kLongestStepSeconds = 12;
constexpr double kShortestBeatSeconds = 0.11;

constexpr double kFixedReachSeconds = 0.07;  // A fixed beat stands for the nearest chord within this.
constexpr double kImpossible = -std::numeric_limits<double>::infinity();

/// A time at which a struck or fixed beat may fall.
struct Node {
  double seconds = 0;
  int chord = -1;
  int first_voter = 0;  ///< The first chord from here on.
  double score = 0;
  bool fixed = false;
};

/// The votes of the chords, as weighted log probabilities that are 0 at best.
class Votes {
 public:
  explicit Votes(const BeatEvidence& evidence)
      : seconds_(evidence.size()),
        phase_(evidence.size()),
        period_sums_(evidence.size() + 1),
        sums_(evidence.size() + 1) {
    for (std::size_t chord = 0; chord < evidence.size(); ++chord) {
      const OnsetEvidence& onset = evidence[chord];
      const double gap = chord + 1 < evidence.size() ? evidence[chord + 1].seconds - onset.seconds : 1;
      const double weight = std::sqrt(std::min(gap / kVoteSeconds, 4.0));
      seconds_[chord] = onset.seconds;
      sums_[chord + 1] = sums_[chord] + weight;
      phase_[chord] = log_votes(onset.phase, weight * kPhaseWeight, kPhaseFloor);
      const auto period = log_votes(onset.period, weight * kPeriodWeight, kPeriodFloor);
      for (int bin = 0; bin < kPeriodBins; ++bin)
        period_sums_[chord + 1][bin] = period_sums_[chord][bin] + period[bin];
    }
  }

  double for_period(const Node& from, const Node& to, double octaves) const {
    const double bin = std::clamp(octaves * kPeriodBinsPerOctave, 0.0, kPeriodBins - 1.001);
    const int below = static_cast<int>(bin);
    const auto sum = [&](int index) {
      return period_sums_[to.first_voter][index] - period_sums_[from.first_voter][index];
    };
    return sum(below) + (bin - below) * (sum(below + 1) - sum(below));
  }

  double for_phase(const Node& from, const Node& to, int beats) const {
    const double bins_per_second = kPhaseBins * beats / (to.seconds - from.seconds);
    double sum = 0;
    for (int chord = from.first_voter; chord < to.first_voter; ++chord) {
      const double bin = std::max(0.0, (seconds_[chord] - from.seconds) * bins_per_second);
      const int below = static_cast<int>(bin);
      const float vote = phase_[chord][below % kPhaseBins];
      sum += vote + (bin - below) * (phase_[chord][(below + 1) % kPhaseBins] - vote);
    }
    return sum;
  }

  /// The cost of leaving all chords before this one without beats.
  double untracked_before(std::size_t chord) const { return kUntrackedCost * sums_[chord]; }

 private:
  template <std::size_t Bins>
  static std::array<float, Bins> log_votes(std::array<float, Bins> chances, float weight, float floor) {
    const float scale = 1 / (std::ranges::max(chances) + floor);
    for (float& chance : chances) chance = weight * std::log((chance + floor) * scale);
    return chances;
  }

  std::vector<double> seconds_;
  std::vector<std::array<float, kPhaseBins>> phase_;
  std::vector<std::array<double, kPeriodBins>> period_sums_;
  std::vector<double> sums_;
};

Node fixed_node(const BeatEvidence& evidence, double seconds) {
  int next = static_cast<int>(std::ranges::lower_bound(evidence, seconds, {}, &OnsetEvidence::seconds) -
                              evidence.begin());
  const auto distance = [&](int chord) {
    return chord >= 0 && chord < std::ssize(evidence) ? std::abs(evidence[chord].seconds - seconds) : 1.0;
  };
  const int nearest = distance(next - 1) < distance(next) ? next - 1 : next;
  if (distance(nearest) > kFixedReachSeconds) return {seconds, -1, next, 0, true};
  return {seconds, nearest, nearest, 0, true};
}

std::vector<Node> nodes_of(const BeatEvidence& evidence, std::span<const double> fixed_seconds,
                           bool fixed_start) {
  std::vector<Node> nodes;
  nodes.reserve(evidence.size() + fixed_seconds.size());
  for (const double seconds : fixed_seconds) nodes.push_back(fixed_node(evidence, seconds));
  double last_candidate = kImpossible;
  for (int chord = 0; chord < std::ssize(evidence); ++chord) {
    const OnsetEvidence& onset = evidence[chord];
    if (fixed_start && onset.seconds < fixed_seconds[1]) continue;
    if (onset.beat < kCandidateAbove && onset.seconds - last_candidate < 2) continue;
    const auto fixed = std::ranges::lower_bound(fixed_seconds, onset.seconds - kShortestBeatSeconds);
    if (fixed != fixed_seconds.end() && *fixed < onset.seconds + kShortestBeatSeconds) continue;
    const double log_odds = std::log((onset.beat + 1e-3) / (1.001 - onset.beat));
    nodes.push_back({onset.seconds, chord, chord, kBeatWeight * log_odds + kBeatBias});
    last_candidate = onset.seconds;
  }
  std::ranges::stable_sort(nodes, {}, &Node::seconds);
  return nodes;
}

/// One way to reach a node.
struct State {
  double score = kImpossible;
  float tempo = 0;  ///< The running period, in octaves above kShortestPeriodSeconds.
  int beats = 0;    ///< In the last step; 0 at the start and after a break.
  int from_node = -1;
  int from_state = 0;
};

/// The best first.
using States = std::array<State, kStatesPerNode>;

void offer(States& states, const State& state) {
  if (state.score <= states.back().score) return;
  auto place = states.end() - 1;
  for (; place != states.begin() && (place - 1)->score < state.score; --place) *place = *(place - 1);
  *place = state;
}

/// Heavy-tailed, so that a fermata or a new tempo is dear but possible.
float tempo_change_cost(float octaves) {
  const float change = octaves / kTempoScale;
  return kTempoWeight * std::log(1 + change * change);
}

class Search {
 public:
  Search(const BeatEvidence& evidence, std::vector<Node> nodes)
      : votes_(evidence), nodes_(std::move(nodes)), states_(nodes_.size()) {}

  std::vector<PathBeat> best_path(bool fixed_start) {
    State resumption{.score = kBreakCost};  // The best place to have stopped; starting is free.
    int earliest = 0;                       // No step passes over a fixed beat.
    for (int node = 0; node < std::ssize(nodes_); ++node) {
      const double untracked = votes_.untracked_before(nodes_[node].first_voter);
      State resumed = resumption;
      resumed.score += nodes_[node].score - untracked - kBreakCost;
      offer(states_[node], resumed);
      for (int from = node - 1; from >= std::max(earliest, node - kMostNodesSpanned); --from)
        offer_steps(from, node, fixed_start && node == 1 ? 1 : kMostBeatsPerStep);
      const double stopped = states_[node].front().score + untracked;
      if (nodes_[node].fixed || resumption.from_node < 0 || stopped > resumption.score)
        resumption = {.score = stopped, .from_node = node};
      if (nodes_[node].fixed) earliest = node;
    }
    return trace_back(resumption.from_node);
  }

 private:
  void offer_steps(int from, int to, int most_beats) {
    const double seconds = nodes_[to].seconds - nodes_[from].seconds;
    if (seconds > kLongestStepSeconds || seconds < kShortestBeatSeconds) return;
    States& states = states_[to];
    const double step_octaves = std::log2(seconds / kShortestPeriodSeconds);
    for (int beats = 1; beats <= most_beats && seconds >= beats * kShortestBeatSeconds; ++beats) {
      const double needed =
          std::max(states.front().score - kBeam, states.back().score) - states_[from].front().score;
      double gain = nodes_[to].score - kSilentCost * (beats - 1);
      if (gain < needed) return;
      const float octaves = step_octaves - octaves_of_[beats];
      gain += votes_.for_period(nodes_[from], nodes_[to], octaves);
      if (gain < needed) continue;
      gain += votes_.for_phase(nodes_[from], nodes_[to], beats);
      if (gain < needed) continue;
      State state = continuation(from, octaves);
      state.score += gain;
      state.beats = beats;
      offer(states, state);
    }
  }

  /// The best of a node's states from which to go on at this period.
  State continuation(int from, float octaves) const {
    State best{.from_node = from};
    for (int index = 0; index < kStatesPerNode && states_[from][index].score > best.score; ++index) {
      const State& state = states_[from][index];
      const float change = state.beats == 0 ? 0 : octaves - state.tempo;
      const double score = state.score - tempo_change_cost(change);
      if (score > best.score) best = {score, octaves - (1 - kTempoFollowing) * change, 0, from, index};
    }
    return best;
  }

  std::vector<PathBeat> trace_back(int node) const {
    std::vector<PathBeat> path;
    for (int index = 0; node >= 0;) {
      const State& state = states_[node][index];
      path.push_back({nodes_[node].seconds, nodes_[node].chord});
      for (int silent = 1; silent < state.beats; ++silent)
        path.push_back(
            {std::lerp(nodes_[node].seconds, nodes_[state.from_node].seconds, 1.0 * silent / state.beats)});
      node = state.from_node;
      index = state.from_state;
    }
    std::ranges::reverse(path);
    return path;
  }

  Votes votes_;
  std::vector<Node> nodes_;
  std::vector<States> states_;
  std::array<double, kMostBeatsPerStep + 1> octaves_of_ = [] {
    std::array<double, kMostBeatsPerStep + 1> octaves{};
    for (int beats = 1; beats <= kMostBeatsPerStep; ++beats) octaves[beats] = std::log2(beats);
    return octaves;
  }();
};

}  // namespace

std::vector<PathBeat> best_beat_path(const BeatEvidence& evidence, std::span<const double> fixed_seconds,
                                     bool fixed_start) {
  return Search(evidence, nodes_of(evidence, fixed_seconds, fixed_start)).best_path(fixed_start);
}

}  // namespace agogic::learned
