#include "core/timing/tempo.hpp"

#include <algorithm>
#include <cstdint>

#include "core/base/statistics.hpp"

namespace agogic {

std::vector<double> tempo_curve(const std::vector<double>& beat_seconds) {
  // Two beats closer than this are one beat written twice.
  constexpr double kShortestSeconds = 1e-3;
  std::vector<double> tempo(beat_seconds.size(), kMissing);
  for (std::size_t beat = 0; beat + 1 < beat_seconds.size(); ++beat) {
    const double interval = beat_seconds[beat + 1] - beat_seconds[beat];
    if (std::isfinite(interval) && interval >= kShortestSeconds) tempo[beat] = 1 / interval;
  }
  return tempo;
}

std::vector<double> known_values(std::vector<double> values) {
  std::erase_if(values, is_missing);
  return values;
}

TempoCurves tempo_curves(const BeatGrid& grid) {
  TempoCurves curves;
  for (const GridRow& row : grid.rows)
    for (double& tempo : curves.bpm.emplace_back(tempo_curve(row.seconds))) tempo *= 60;
  for (std::size_t column = 0; column < grid.columns.size(); ++column) {
    std::vector<double> bpm;
    bpm.reserve(curves.bpm.size());
    for (const auto& curve : curves.bpm) bpm.push_back(curve[column]);
    curves.median_bpm.push_back(median(known_values(std::move(bpm))));
  }
  return curves;
}

std::vector<double> moving_average(const std::vector<double>& curve, int width) {
  const int reach = width / 2;
  const int size = static_cast<int>(curve.size());
  std::vector<double> smooth(curve.size(), kMissing);
  for (int centre = 0; centre < size; ++centre) {
    if (is_missing(curve[centre])) continue;
    double sum = 0;
    double weights = 0;
    for (int i = std::max(0, centre - reach); i <= std::min(size - 1, centre + reach); ++i) {
      if (is_missing(curve[i])) continue;
      const double weight = width % 2 == 0 && std::abs(i - centre) == reach ? 0.5 : 1;
      sum += weight * curve[i];
      weights += weight;
    }
    smooth[centre] = sum / weights;
  }
  return smooth;
}

std::vector<double> stretch_tempo(const std::vector<double>& tempo, int length) {
  const auto size = static_cast<std::int64_t>(tempo.size());
  if (size == length) return tempo;
  // On an axis of size * length ticks, an old beat is `length` ticks long and a new one `size`.
  std::vector<double> stretched;
  for (std::int64_t begin = 0; begin < size * length; begin += size) {
    double time = 0;
    for (std::int64_t beat = begin / length; beat * length < begin + size; ++beat) {
      const auto overlap = std::min(begin + size, (beat + 1) * length) - std::max(begin, beat * length);
      time += overlap / tempo[beat];
    }
    stretched.push_back(size / time);
  }
  return stretched;
}

}  // namespace agogic
