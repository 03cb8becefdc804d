// A hidden Markov model over the metre and the position in the bar, decoded by Viterbi's algorithm.
#include "core/learned/bars.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>

namespace agogic::learned {
namespace {

// Weights of log probabilities, and costs in the same units. Set by coordinate search on the held-out works.
constexpr float kDownbeatWeight = 1.0F;
constexpr float kDownbeatBias = 0.7F;
constexpr float kPositionWeight = 0.2F;
constexpr float kMetreWeight = 0.12F;
constexpr float kMetreChangeCost = 8;
constexpr float kShortBarCost = 6;
constexpr float kFloor = 0.01F;

constexpr double kForbidden = -1e9;

struct State {
  int metre = 0;     ///< Beats in the bar, less 1.
  int position = 0;  ///< From 0.
};

constexpr int kStateCount = kLongestBar * (kLongestBar + 1) / 2;

/// The state after a state within a bar has the next index.
constexpr auto kStates = [] {
  std::array<State, kStateCount> states;
  for (int metre = 0, index = 0; metre < kLongestBar; ++metre)
    for (int position = 0; position <= metre; ++position) states[index++] = {metre, position};
  return states;
}();

using Scores = std::array<double, kStateCount>;

/// What the chords from one beat to the next say of each state of that beat.
Scores observation(const BeatEvidence& evidence, const Beat& beat, double next_seconds) {
  const auto first = first_onset_from(evidence, beat.seconds);
  const auto last = first_onset_from(evidence, next_seconds);
  std::array<float, kLongestBar> position{};
  std::array<float, kLongestBar> metre{};
  for (auto onset = first; onset != last; ++onset) {
    for (int bin = 0; bin < kLongestBar; ++bin) {
      position[bin] += onset->position[bin] / (last - first);
      metre[bin] += onset->metre[bin] / (last - first);
    }
  }
  for (float& chance : position) chance = kPositionWeight * std::log(chance + kFloor);
  for (float& chance : metre) chance = kMetreWeight * std::log(chance + kFloor);
  if (const OnsetEvidence* struck = onset_at(evidence, beat.seconds)) {
    const float other_beat = std::max(0.0F, struck->beat - struck->downbeat);
    position[0] +=
        kDownbeatBias + kDownbeatWeight * std::log((struck->downbeat + kFloor) / (other_beat + kFloor));
  }
  Scores scores;
  for (int index = 0; index < kStateCount; ++index) {
    const State state = kStates[index];
    scores[index] =
        beat.position == 1 && state.position > 0 ? kForbidden : position[state.position] + metre[state.metre];
  }
  return scores;
}

/// The cost of starting a bar of this metre after a state.
double bar_line_cost(State before, int metre) {
  return (before.position < before.metre ? kShortBarCost : 0) +
         (before.metre != metre ? kMetreChangeCost : 0);
}

}  // namespace

void number_beats(Beats& beats, const BeatEvidence& evidence) {
  std::vector<std::array<std::uint8_t, kStateCount>> origins(beats.size());
  Scores scores{};
  for (std::size_t beat = 0; beat < beats.size(); ++beat) {
    Scores next = observation(evidence, beats[beat],
                              beat + 1 < beats.size() ? beats[beat + 1].seconds : beats[beat].seconds + 0.5);
    for (int index = 0; beat > 0 && index < kStateCount; ++index) {
      int origin = index - 1;
      const auto arrival = [&](int from) {
        return scores[from] - bar_line_cost(kStates[from], kStates[index].metre);
      };
      if (kStates[index].position == 0) {
        origin = 0;
        for (int from = 1; from < kStateCount; ++from)
          if (arrival(from) > arrival(origin)) origin = from;
      }
      next[index] += kStates[index].position == 0 ? arrival(origin) : scores[origin];
      origins[beat][index] = static_cast<std::uint8_t>(origin);
    }
    scores = next;
  }
  auto index = std::ranges::max_element(scores) - scores.begin();
  for (std::size_t beat = beats.size(); beat-- > 0; index = origins[beat][index])
    beats[beat].position = kStates[index].position + 1;
}

int commonest_bar(const Beats& beats) {
  std::map<int, int> counts;
  for (std::size_t index = 1; index < beats.size(); ++index)
    if (beats[index].position == 1) ++counts[beats[index - 1].position];
  if (counts.empty()) return beats.empty() ? 0 : beats.back().position;
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

}  // namespace agogic::learned
