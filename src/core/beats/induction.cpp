#include "core/beats/induction.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace agogic {
namespace {

// The constants are Dixon's.
constexpr double kShortestSeconds = 0.07;
constexpr double kLongestSeconds = 2.5;
constexpr double kWidthSeconds = Induction::kClusterWidthSeconds;
constexpr std::size_t kHypotheses = 10;

void absorb(IntervalCluster& cluster, double seconds, int size) {
  cluster.size += size;
  cluster.seconds += (seconds - cluster.seconds) * size / cluster.size;
}

/// Into the nearest cluster, if one is near enough. Moving towards the interval keeps the clusters in order.
void add_interval(std::vector<IntervalCluster>& clusters, std::size_t& above, double seconds) {
  while (above < clusters.size() && clusters[above].seconds < seconds) ++above;
  const double up = above < clusters.size() ? clusters[above].seconds - seconds : HUGE_VAL;
  const double down = above > 0 ? seconds - clusters[above - 1].seconds : HUGE_VAL;
  if (std::min(up, down) < kWidthSeconds)
    absorb(clusters[up < down ? above : above - 1], seconds, 1);
  else
    clusters.insert(clusters.begin() + above, {seconds, 1});
}

std::vector<IntervalCluster> merge_neighbours(const std::vector<IntervalCluster>& clusters) {
  std::vector<IntervalCluster> merged;
  for (const IntervalCluster& cluster : clusters) {
    if (!merged.empty() && cluster.seconds - merged.back().seconds < kWidthSeconds)
      absorb(merged.back(), cluster.seconds, cluster.size);
    else
      merged.push_back(cluster);
  }
  return merged;
}

/// The n from 2 to 8 for which one interval is n times the other, or 0.
int simple_ratio(double a, double b) {
  const auto [shorter, longer] = std::minmax(a, b);
  const int n = static_cast<int>(std::lround(longer / shorter));
  return n >= 2 && n <= 8 && std::abs(longer - n * shorter) < kWidthSeconds ? n : 0;
}

double ratio_weight(int n) { return n <= 4 ? 6 - n : 1; }

/// The cluster's interval, averaged with what its relatives imply, and folded by octaves into the usual
/// range.
double hypothesis(const IntervalCluster& cluster, const std::vector<IntervalCluster>& clusters) {
  double sum = cluster.seconds * cluster.score;
  double weight = cluster.score;
  for (const IntervalCluster& other : clusters) {
    const int n = simple_ratio(cluster.seconds, other.seconds);
    if (n == 0) continue;
    sum += other.score * (other.seconds > cluster.seconds ? other.seconds / n : other.seconds * n);
    weight += other.score;
  }
  double seconds = sum / weight;
  while (seconds < 0.3) seconds *= 2;
  while (seconds > 1) seconds /= 2;
  return seconds;
}

}  // namespace

Induction induce_tempo(std::span<const double> times) {
  Induction induction;
  induction.histogram.resize(std::lround(kLongestSeconds / Induction::kBinSeconds) + 1);
  std::vector<IntervalCluster>& clusters = induction.clusters;
  for (std::size_t i = 0; i < times.size(); ++i) {
    std::size_t above = 0;
    for (std::size_t j = i + 1; j < times.size() && times[j] - times[i] <= kLongestSeconds; ++j) {
      const double seconds = times[j] - times[i];
      if (seconds < kShortestSeconds) continue;
      ++induction.histogram[static_cast<std::size_t>(seconds / Induction::kBinSeconds)];
      add_interval(clusters, above, seconds);
    }
  }
  clusters = merge_neighbours(clusters);
  for (IntervalCluster& cluster : clusters) {
    cluster.score = 10.0 * cluster.size;
    for (const IntervalCluster& other : clusters)
      if (const int n = simple_ratio(cluster.seconds, other.seconds))
        cluster.score += ratio_weight(n) * other.size;
  }

  std::vector<IntervalCluster> best = clusters;
  std::ranges::stable_sort(best, std::greater{}, &IntervalCluster::score);
  best.resize(std::min(best.size(), kHypotheses));
  for (const IntervalCluster& cluster : best)
    induction.periods_seconds.push_back(hypothesis(cluster, clusters));
  if (best.empty()) induction.periods_seconds = {0.5};  // No interval was short enough: 120 beats a minute.
  return induction;
}

}  // namespace agogic
