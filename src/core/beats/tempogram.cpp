#include "core/beats/tempogram.hpp"

#include <algorithm>
#include <cmath>

namespace agogic {
namespace {

// The width of the Gaussian and the decays α are the paper's.
constexpr double kSigmaSeconds = 0.02;
constexpr double kCausalDecay = 0.73;
constexpr double kTwoSidedDecay = 0.55;

constexpr int kFramesPerSecond = 100;
constexpr int kGaussianFrames =
    5;  // To each side. The shortest period is longer, so a causal comb is causal.
constexpr int kMarginSeconds = 13;  // More than the comb's reach.
constexpr int kWindowSeconds = 128;

}  // namespace

Tempogram::Tempogram(const Onsets& onsets, bool causal) : onsets_(onsets.list), causal_(causal) {
  for (int tooth = 0; tooth < kTeeth; ++tooth)
    tooth_weights_[tooth] = static_cast<float>(std::pow(causal ? kCausalDecay : kTwoSidedDecay, tooth + 1));
  for (int bin = 0; bin < kBins; ++bin) {
    const double frames = kFramesPerSecond * std::exp2(log_period_of(bin));
    for (int tooth = 0; tooth < kTeeth; ++tooth)
      tooth_frames_[bin][tooth] = std::lround((tooth + 1) * frames);
  }
}

float Tempogram::height_of(const Onset& onset) { return 1 / (1 + std::exp(-onset.accent)); }

int Tempogram::frame_of(double seconds) const {
  return static_cast<int>(std::floor((seconds - origin_seconds_) * kFramesPerSecond + 0.5));
}

void Tempogram::cover(double seconds) {
  const double origin_seconds = std::floor(seconds / kWindowSeconds) * kWindowSeconds - kMarginSeconds;
  if (!envelope_.empty() && origin_seconds == origin_seconds_) return;
  origin_seconds_ = origin_seconds;
  constexpr int kSeconds = kWindowSeconds + 2 * kMarginSeconds;
  envelope_.assign(kSeconds * kFramesPerSecond + 1, 0);
  auto onset = std::ranges::lower_bound(onsets_, origin_seconds + 0.5, {}, &Onset::seconds);
  for (; onset != onsets_.end() && onset->seconds < origin_seconds + kSeconds - 0.5; ++onset) {
    const int centre = frame_of(onset->seconds);
    const float height = height_of(*onset);
    for (int frame = centre - kGaussianFrames; frame <= centre + kGaussianFrames; ++frame) {
      const auto distance = static_cast<float>((frame - centre) / (kSigmaSeconds * kFramesPerSecond));
      envelope_[frame] += height * std::exp(-distance * distance / 2);
    }
  }
}

float Tempogram::comb(int frame, int bin) const {
  float sum = 0;
  for (int tooth = 0; tooth < kTeeth; ++tooth) {
    const int lag = tooth_frames_[bin][tooth];
    sum += tooth_weights_[tooth] * (envelope_[frame - lag] + (causal_ ? 0 : envelope_[frame + lag]));
  }
  return sum;
}

float Tempogram::strength(double seconds, int bin) {
  cover(seconds);
  return comb(frame_of(seconds), bin);
}

std::optional<double> Tempogram::peak_near(double seconds, double log_period) {
  constexpr int kReach = 7;  // In bins: short of the periods at 3/4 and 4/3.
  const int centre = static_cast<int>(std::floor((log_period - kLowestLogPeriod) * kBinsPerOctave + 0.5));
  if (centre < kReach || centre + kReach >= kBins) return std::nullopt;
  std::array<float, 2 * kReach + 1> row{};
  cover(seconds);
  const int frame = frame_of(seconds);
  for (std::size_t i = 0; i < row.size(); ++i) row[i] = comb(frame, centre - kReach + i);
  const auto peak = std::ranges::max_element(row);
  if (peak == row.begin() || peak == row.end() - 1) return std::nullopt;
  const double vertex =
      0.5 * (peak[1] - peak[-1]) / ((peak[0] - peak[-1]) + (peak[0] - peak[1]));  // Of a parabola.
  return log_period_of(centre - kReach + (peak - row.begin()) + vertex);
}

}  // namespace agogic
