#include "core/learned/votes.hpp"

namespace agogic::learned {
namespace {

// Set by coordinate search on the held-out works. A floor is added to each probability, which bounds the harm
// that one chord can do.
constexpr float kVoteSeconds = 0.6F;  // Chords closer together than this share their votes.
constexpr float kPhaseWeight = 1;
constexpr float kPhaseFloor = 0.005F;
constexpr float kPeriodWeight = 0.1F;
constexpr float kPeriodFloor = 0.0015F;
constexpr float kHeldWeight = 0.7F;  // More for each second of silence after a chord, where no phase votes.
constexpr float kContextWeight = 0.35F;
constexpr float kContextFloor = 0.02F;
constexpr float kContextSeconds = 80;
constexpr float kExpectedWeight = 1.5F;
constexpr float kExpectedFloor = 0.05F;
constexpr float kExpectedOctaves = 0.7F;

using Periods = std::array<float, kPeriodBins>;

/// For each chord, the beliefs about the period averaged over the music around it.
std::vector<Periods> periods_around(const BeatEvidence& evidence) {
  std::vector<Periods> means(evidence.size());
  for (const bool backwards : {false, true}) {
    Periods sum{};
    for (std::size_t step = 1; step < evidence.size(); ++step) {
      const std::size_t chord = backwards ? evidence.size() - 1 - step : step;
      const OnsetEvidence& last = evidence[backwards ? chord + 1 : chord - 1];
      const float kept =
          std::exp(-std::min(std::abs(evidence[chord].seconds - last.seconds), 2.0) / kContextSeconds);
      for (int bin = 0; bin < kPeriodBins; ++bin) {
        sum[bin] = kept * sum[bin] + (1 - kept) * last.period[bin];
        means[chord][bin] += sum[bin] / 2;
      }
    }
  }
  return means;
}

Periods periods_near(double seconds) {
  Periods chances;
  for (int bin = 0; bin < kPeriodBins; ++bin)
    chances[bin] =
        std::exp(-0.5 * std::pow((bin - period_bin(seconds)) / kPeriodBinsPerOctave / kExpectedOctaves, 2));
  return chances;
}

template <std::size_t Bins>
std::array<float, Bins> log_votes(std::array<float, Bins> chances, float weight, float floor) {
  const float scale = 1 / (std::ranges::max(chances) + floor);
  for (float& chance : chances) chance = weight * std::log((chance + floor) * scale);
  return chances;
}

}  // namespace

Votes::Votes(const BeatEvidence& evidence, std::optional<double> expected_period_seconds)
    : seconds_(evidence.size()),
      phase_(evidence.size()),
      period_sums_(evidence.size() + 1),
      weight_sums_(evidence.size() + 1) {
  const std::vector<Periods> context = periods_around(evidence);
  const Periods expected = expected_period_seconds ? log_votes(periods_near(*expected_period_seconds),
                                                               kExpectedWeight, kExpectedFloor)
                                                   : Periods{};
  for (std::size_t chord = 0; chord < evidence.size(); ++chord) {
    const OnsetEvidence& onset = evidence[chord];
    const double gap = chord + 1 < evidence.size() ? evidence[chord + 1].seconds - onset.seconds : 1;
    const double weight = std::sqrt(std::min(gap / kVoteSeconds, 4.0));
    const double held = std::clamp(gap - kVoteSeconds, 0.0, 3.0);
    seconds_[chord] = onset.seconds;
    weight_sums_[chord + 1] = weight_sums_[chord] + weight;
    phase_[chord] = log_votes(onset.phase, weight * kPhaseWeight, kPhaseFloor);
    const Periods own = log_votes(onset.period, weight * kPeriodWeight + held * kHeldWeight, kPeriodFloor);
    const Periods usual = log_votes(context[chord], weight * kContextWeight, kContextFloor);
    for (int bin = 0; bin < kPeriodBins; ++bin)
      period_sums_[chord + 1][bin] =
          period_sums_[chord][bin] + own[bin] + usual[bin] + weight * expected[bin];
  }
}

double Votes::for_period(int first, int last, double octaves) const {
  const double bin = std::clamp(octaves * kPeriodBinsPerOctave, 0.0, kPeriodBins - 1.001);
  const int below = static_cast<int>(bin);
  const auto sum = [&](int index) { return period_sums_[last][index] - period_sums_[first][index]; };
  return sum(below) + (bin - below) * (sum(below + 1) - sum(below));
}

double Votes::for_phase(int first, int last, double beat_seconds, double period_seconds) const {
  const double bins_per_second = kPhaseBins / period_seconds;
  double sum = 0;
  for (int chord = first; chord < last; ++chord) {
    const double bin = std::max(0.0, (seconds_[chord] - beat_seconds) * bins_per_second);
    const int below = static_cast<int>(bin);
    const float vote = phase_[chord][below % kPhaseBins];
    sum += vote + (bin - below) * (phase_[chord][(below + 1) % kPhaseBins] - vote);
  }
  return sum;
}

}  // namespace agogic::learned
