#include "core/timing/similarity.hpp"

#include <algorithm>

#include "core/base/statistics.hpp"
#include "core/timing/ordering.hpp"
#include "core/timing/tempo.hpp"

namespace agogic {
namespace {

/// Two curves of fewer beats can be that close by chance.
constexpr int kBeatsForIdentity = 32;

struct Correlation {
  double value = kMissing;
  int beats = 0;
};

Correlation correlate(const std::vector<double>& first, const std::vector<double>& second) {
  constexpr int kFewestBeats = 4;
  constexpr double kLeastVariance = 1e-10;
  double n = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0;
  for (std::size_t beat = 0; beat < first.size(); ++beat) {
    const double product = first[beat] * second[beat];
    if (is_missing(product)) continue;
    n += 1;
    x += first[beat];
    y += second[beat];
    xx += first[beat] * first[beat];
    yy += second[beat] * second[beat];
    xy += product;
  }
  if (n < kFewestBeats) return {};
  xx -= x * x / n;
  yy -= y * y / n;
  if (std::min(xx, yy) < kLeastVariance * n) return {};
  return {std::clamp((xy - x * y / n) / std::sqrt(xx * yy), -1.0, 1.0), static_cast<int>(n)};
}

/// In MazurkaBL the typical pair correlates at 0.6 and nearly all stay below 0.9. Where pauses make every
/// pair alike, a pair must still be eight times closer than the typical one.
std::vector<RowPair> closest_of(std::vector<RowPair> pairs, const std::vector<std::vector<float>>& matrix) {
  const auto correlation = [&](RowPair pair) -> double { return matrix[pair.first][pair.second]; };
  std::vector<double> all(pairs.size());
  std::ranges::transform(pairs, all.begin(), correlation);
  const double threshold = std::clamp(1 - (1 - median(std::move(all))) / 8, 0.97, 0.995);
  std::erase_if(pairs, [&](RowPair pair) { return correlation(pair) < threshold; });
  std::ranges::stable_sort(pairs, std::greater{}, correlation);
  return {pairs.begin(), pairs.end()};
}

}  // namespace

Similarity performer_similarity(const BeatGrid& grid) {
  const int count = static_cast<int>(grid.rows.size());
  std::vector<std::vector<double>> log_tempo;
  for (const GridRow& row : grid.rows)
    for (double& tempo : log_tempo.emplace_back(tempo_curve(row.seconds))) tempo = std::log(tempo);

  Similarity similarity;
  std::vector<RowPair> long_pairs;
  auto& matrix = similarity.correlation;
  matrix.assign(count, std::vector<float>(count, 1));
  for (int first = 0; first < count; ++first)
    for (int second = first + 1; second < count; ++second) {
      const auto [value, beats] = correlate(log_tempo[first], log_tempo[second]);
      matrix[first][second] = matrix[second][first] = static_cast<float>(value);
      if (beats >= kBeatsForIdentity) long_pairs.push_back({first, second});
    }
  similarity.near_identical = closest_of(std::move(long_pairs), matrix);

  const auto rows = rows_by_content(grid);
  const auto distance = [&](int first, int second) {
    const double correlation = matrix[rows[first]][rows[second]];
    return is_missing(correlation) ? 2 : 1 - correlation;
  };
  for (const int rank : seriate(count, distance)) similarity.order.push_back(rows[rank]);
  return similarity;
}

}  // namespace agogic
