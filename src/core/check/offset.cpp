#include "core/check/offset.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <vector>

namespace agogic {
namespace {

constexpr double kBinSeconds = 0.005;
constexpr int kReach = 6000;   // In bins, to either side.
constexpr int kHalfWidth = 4;  // In bins: 20 ms.

/// Of the time from each beat to each event. Bin `kReach` is at 0.
std::vector<int> lag_histogram(std::span<const double> beats, std::span<const double> events) {
  std::vector<int> counts(2 * kReach + 1);
  auto first = events.begin();
  for (const double beat : beats) {
    while (first != events.end() && *first - beat < -kReach * kBinSeconds) ++first;
    for (auto event = first; event != events.end() && *event - beat <= kReach * kBinSeconds; ++event)
      ++counts[static_cast<std::size_t>(std::floor((*event - beat) * (1 / kBinSeconds) + kReach + 0.5))];
  }
  return counts;
}

}  // namespace

OffsetFit fit_offset(std::span<const double> beats, std::span<const double> events) {
  const std::vector<int> counts = lag_histogram(beats, events);
  const auto hits = [&](int lag) {
    return std::accumulate(&counts[kReach + lag - kHalfWidth], &counts[kReach + lag + kHalfWidth] + 1, 0.0);
  };
  // Working outwards, a shift must be clearly better: in steady playing a whole bar's is nearly as good.
  constexpr double kClearlyBetter = 1.02;
  int best = 0;
  double most = hits(0);
  for (int distance = 1; distance <= kReach - kHalfWidth; ++distance) {
    for (const int lag : {distance, -distance}) {
      const bool same_peak = std::abs(lag - best) <= 2 * kHalfWidth;
      if (hits(lag) <= most * (same_peak ? 1 : kClearlyBetter)) continue;
      best = lag;
      most = hits(lag);
    }
  }
  double moment = 0;
  for (int lag = best - kHalfWidth; lag <= best + kHalfWidth; ++lag)
    moment += 1.0 * lag * counts[kReach + lag];
  return {
      .shift_seconds = most > 0 ? moment / most * kBinSeconds : 0,
      .on_events = hits(0),
      .when_shifted = most,
      .by_chance = std::accumulate(counts.begin(), counts.end(), 0.0) * (2 * kHalfWidth + 1) / counts.size()};
}

}  // namespace agogic
