#include "core/learned/confidence.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/statistics.hpp"

namespace agogic::learned {
namespace {

double mean_around(std::span<const double> values, std::size_t index, std::size_t reach) {
  const std::size_t first = index - std::min(index, reach);
  return mean(values.subspan(first, std::min(index + reach + 1, values.size()) - first));
}

double log_odds(double chance) { return std::log((chance + 0.01) / (1.01 - chance)); }

/// A constant, silence, the beliefs in a beat and in a downbeat, and the belief in the beats around.
using Cues = std::array<double, 5>;

std::vector<Cues> cues_of(const Beats& beats, const BeatEvidence& evidence) {
  std::vector<const OnsetEvidence*> struck;
  std::vector<double> beliefs;
  for (const Beat& beat : beats) {
    struck.push_back(onset_at(evidence, beat.seconds));
    beliefs.push_back(struck.back() == nullptr ? 0.5 : struck.back()->beat);
  }
  std::vector<Cues> cues;
  cues.reserve(beats.size());
  for (std::size_t index = 0; index < beats.size(); ++index) {
    const bool silent = struck[index] == nullptr;
    cues.push_back({1, silent ? 1.0 : 0.0, log_odds(beliefs[index]),
                    silent ? 0 : log_odds(struck[index]->downbeat),
                    log_odds(mean_around(beliefs, index, 3))});
  }
  return cues;
}

}  // namespace

std::vector<float> confidences(const Beats& beats, const BeatEvidence& evidence) {
  // By logistic regression on the held-out works, with a network that had not seen them.
  constexpr Cues kWeights{1.35, -1.61, 0.22, 0.39, 0.44};
  std::vector<float> chances;
  for (const Cues& cues : cues_of(beats, evidence))
    chances.push_back(1 /
                      (1 + std::exp(-std::inner_product(cues.begin(), cues.end(), kWeights.begin(), 0.0))));
  return chances;
}

float plausibility(const Beats& beats, const BeatEvidence& evidence) {
  constexpr double kReachBins = 2.4;  // Half way from a double level to a triple one.
  if (beats.size() < 2 || evidence.empty()) return 0;
  double belief = 0;
  for (std::size_t index = 0; index + 1 < beats.size(); ++index) {
    const double centre = period_bin(beats[index + 1].seconds - beats[index].seconds);
    const auto onset = std::min(first_onset_from(evidence, beats[index].seconds), evidence.end() - 1);
    for (int bin = 0; bin < kPeriodBins; ++bin)
      if (std::abs(bin - centre) < kReachBins) belief += onset->period[bin];
  }
  return std::min(belief / (beats.size() - 1), 1.0);
}

}  // namespace agogic::learned
