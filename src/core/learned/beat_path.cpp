// A semi-Markov model, searched with a beam. A step leads from one struck beat to the next, over any silent
// beats between. Every chord that it passes votes on the period and the phase that the step implies for it,
// and a running tempo resists change.
#include "core/learned/beat_path.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/statistics.hpp"
#include "core/learned/votes.hpp"

namespace agogic::learned {
namespace {

// Weights of log probabilities, and costs in the same units. Set by coordinate search on the held-out works.
constexpr float kBeatWeight = 0.7F;
constexpr float kBeatBias = 1.7F;
constexpr float kSilentCost = 3;
constexpr float kUntrackedCost = 2.5F;  // For each vote outside the beats.
constexpr float kBreakCost = 25;        // Of stopping, to start again later.

// The running tempo.
constexpr float kTempoWeight = 5;
constexpr float kTempoOctaves = 0.5F;
constexpr float kTempoFollowing = 0.7F;
constexpr float kFermataCost = 8;  // Of one long beat after which the old tempo returns.

// For metronomic music; set on the pop songs of the training data.
constexpr float kSteadyBelowOctaves = 0.025F;  // The median change from one period to the next.
constexpr float kSteadyTempoOctaves = 0.05F;
constexpr float kSteadySilentCost = 1;

// Bounds on the search. A wider beam or more candidates gained nothing on the held-out works.
constexpr float kCandidateAbove = 0.02F;
constexpr float kBeam = 14;
constexpr int kStatesPerNode = 6;
constexpr int kMostNodesSpanned = 32;
constexpr int kMostBeatsPerStep = 12;
constexpr double kLongestStepSeconds = 12;
constexpr double kShortestBeatSeconds = 0.11;

constexpr double kImpossible = -std::numeric_limits<double>::infinity();

/// A time at which a struck or fixed beat may fall.
struct Node {
  double seconds = 0;
  int first_voter = 0;  ///< The first chord from here on.
  double score = 0;
  bool fixed = false;
};

Node fixed_node(const BeatEvidence& evidence, double seconds) {
  return {seconds, static_cast<int>(first_onset_from(evidence, seconds) - evidence.begin()), 0, true};
}

std::vector<Node> nodes_of(const BeatEvidence& evidence, const PathConstraints& constraints) {
  const std::vector<double>& fixed_seconds = constraints.fixed_seconds;
  std::vector<Node> nodes;
  nodes.reserve(evidence.size() + fixed_seconds.size());
  for (const double seconds : fixed_seconds) nodes.push_back(fixed_node(evidence, seconds));
  double last_candidate = kImpossible;
  for (int chord = 0; chord < std::ssize(evidence); ++chord) {
    const OnsetEvidence& onset = evidence[chord];
    if (onset.seconds < constraints.only_fixed_until_seconds) continue;
    if (onset.beat < kCandidateAbove && onset.seconds - last_candidate < 2) continue;
    const auto fixed = std::ranges::lower_bound(fixed_seconds, onset.seconds - kShortestBeatSeconds);
    if (fixed != fixed_seconds.end() && *fixed < onset.seconds + kShortestBeatSeconds) continue;
    const double log_odds = std::log((onset.beat + 1e-3) / (1.001 - onset.beat));
    nodes.push_back({onset.seconds, chord, kBeatWeight * log_odds + kBeatBias});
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
  bool fermata = false;
};

/// The best first.
using States = std::array<State, kStatesPerNode>;

void offer(States& states, const State& state) {
  if (state.score <= states.back().score) return;
  auto place = states.end() - 1;
  for (; place != states.begin() && (place - 1)->score < state.score; --place) *place = *(place - 1);
  *place = state;
}

/// How freely the music is taken to move.
struct Freedom {
  float tempo_octaves = kTempoOctaves;
  float silent_cost = kSilentCost;
  bool fermatas = true;
};

/// Heavy-tailed, so that a fermata or a new tempo is dear but possible.
float tempo_change_cost(float octaves, const Freedom& freedom) {
  const float change = octaves / freedom.tempo_octaves;
  return kTempoWeight * std::log(1 + change * change);
}

class Search {
 public:
  Search(const BeatEvidence& evidence, const PathConstraints& constraints)
      : votes_(evidence, constraints.expected_period_seconds),
        nodes_(nodes_of(evidence, constraints)),
        states_(nodes_.size()),
        only_fixed_until_seconds_(constraints.only_fixed_until_seconds) {}

  std::vector<double> best_path(const Freedom& freedom) {
    freedom_ = freedom;
    std::ranges::fill(states_, States{});
    State resumption{.score = kBreakCost};  // The best place to have stopped; starting is free.
    int earliest = 0;                       // No step passes over a fixed beat.
    for (int node = 0; node < std::ssize(nodes_); ++node) {
      const double untracked = kUntrackedCost * votes_.weight_before(nodes_[node].first_voter);
      State resumed = resumption;
      resumed.score += nodes_[node].score - untracked - kBreakCost;
      offer(states_[node], resumed);
      for (int from = node - 1; from >= std::max(earliest, node - kMostNodesSpanned); --from)
        offer_steps(from, node, nodes_[node].seconds <= only_fixed_until_seconds_ ? 1 : kMostBeatsPerStep);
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
      double gain = nodes_[to].score - freedom_.silent_cost * (beats - 1);
      if (gain < needed) return;
      const float octaves = step_octaves - octaves_of_[beats];
      gain += votes_.for_period(nodes_[from].first_voter, nodes_[to].first_voter, octaves);
      if (gain < needed) continue;
      gain += votes_.for_phase(nodes_[from].first_voter, nodes_[to].first_voter, nodes_[from].seconds,
                               seconds / beats);
      if (gain < needed) continue;
      State state = continuation(from, octaves);
      if (const State held = fermata(from, octaves); beats == 1 && held.score > state.score) state = held;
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
      const double score = state.score - tempo_change_cost(change, freedom_);
      if (score > best.score) best = {score, octaves - (1 - kTempoFollowing) * change, 0, from, index};
    }
    return best;
  }

  /// The same as one long beat that leaves the running tempo as it was.
  State fermata(int from, float octaves) const {
    const State& state = states_[from].front();
    if (!freedom_.fermatas || state.beats != 1 || state.fermata || octaves <= state.tempo) return {};
    return {.score = state.score - kFermataCost, .tempo = state.tempo, .from_node = from, .fermata = true};
  }

  std::vector<double> trace_back(int node) const {
    std::vector<double> path;
    for (int index = 0; node >= 0;) {
      const State& state = states_[node][index];
      path.push_back(nodes_[node].seconds);
      for (int silent = 1; silent < state.beats; ++silent)
        path.push_back(
            std::lerp(nodes_[node].seconds, nodes_[state.from_node].seconds, 1.0 * silent / state.beats));
      node = state.from_node;
      index = state.from_state;
    }
    std::ranges::reverse(path);
    return path;
  }

  Votes votes_;
  std::vector<Node> nodes_;
  std::vector<States> states_;
  double only_fixed_until_seconds_;
  Freedom freedom_;
  std::array<double, kMostBeatsPerStep + 1> octaves_of_ = [] {
    std::array<double, kMostBeatsPerStep + 1> octaves{};
    for (int beats = 1; beats <= kMostBeatsPerStep; ++beats) octaves[beats] = std::log2(beats);
    return octaves;
  }();
};

bool is_metronomic(std::span<const double> beats) {
  constexpr std::size_t kFewestBeats = 32;
  if (beats.size() < kFewestBeats) return false;
  const std::vector<double> periods = differences(beats);
  std::vector<double> changes;
  for (std::size_t index = 1; index < periods.size(); ++index)
    changes.push_back(std::abs(std::log2(periods[index] / periods[index - 1])));
  return median(changes) < kSteadyBelowOctaves;
}

}  // namespace

std::vector<double> best_beat_path(const BeatEvidence& evidence, const PathConstraints& constraints) {
  Search search(evidence, constraints);
  std::vector<double> beats = search.best_path({});
  // Music that keeps time like a machine goes on doing so through its rests and syncopations.
  return is_metronomic(beats) ? search.best_path({kSteadyTempoOctaves, kSteadySilentCost, false}) : beats;
}

}  // namespace agogic::learned
