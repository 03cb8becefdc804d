#include "core/metrics/matching.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

namespace agogic {
namespace {

constexpr int kFewestErrors = 3;   // One displaced beat makes two, and is no stretch.
constexpr int kHitsToRecover = 3;  // At half or double tempo, hits come singly.

/// The time of every hit, miss and extra, and whether it is a hit.
std::vector<std::pair<double, bool>> outcomes(const Beats& reference, const Beats& estimate,
                                              double window_seconds) {
  const BeatMatching matching = match_beats(times_of(reference), times_of(estimate), window_seconds);
  std::vector<std::pair<double, bool>> all;
  all.reserve(reference.size() + estimate.size());
  for (std::size_t i = 0; i < reference.size(); ++i)
    all.emplace_back(reference[i].seconds, matching.of_reference[i] != BeatMatching::kUnpaired);
  for (std::size_t i = 0; i < estimate.size(); ++i)
    if (matching.of_estimate[i] == BeatMatching::kUnpaired) all.emplace_back(estimate[i].seconds, false);
  std::ranges::sort(all);
  return all;
}

}  // namespace

BeatMatching match_beats(std::span<const double> reference, std::span<const double> estimate,
                         double window_seconds) {
  BeatMatching matching{std::vector(reference.size(), BeatMatching::kUnpaired),
                        std::vector(estimate.size(), BeatMatching::kUnpaired)};
  // All windows have one width, so taking the earliest free partner gives a largest pairing.
  std::size_t free = 0;
  for (std::size_t i = 0; i < estimate.size(); ++i) {
    while (free < reference.size() && reference[free] < estimate[i] - window_seconds) ++free;
    if (free == reference.size() || reference[free] > estimate[i] + window_seconds) continue;
    matching.of_estimate[i] = static_cast<int>(free);
    matching.of_reference[free++] = static_cast<int>(i);
    ++matching.hits;
  }
  return matching;
}

std::vector<Stretch> failing_stretches(const Beats& reference, const Beats& estimate, double window_seconds) {
  std::vector<Stretch> stretches;
  int hits_in_a_row = kHitsToRecover;
  for (const auto& [seconds, hit] : outcomes(reference, estimate, window_seconds)) {
    if (hit) {
      ++hits_in_a_row;
      continue;
    }
    if (std::exchange(hits_in_a_row, 0) >= kHitsToRecover) stretches.push_back({.from_seconds = seconds});
    stretches.back().to_seconds = seconds;
    ++stretches.back().errors;
  }
  std::erase_if(stretches, [](const Stretch& stretch) { return stretch.errors < kFewestErrors; });
  return stretches;
}

std::vector<Stretch> disagreements(std::span<const Beats> lists, double window_seconds) {
  std::vector<Stretch> all;
  for (std::size_t a = 0; a < lists.size(); ++a)
    for (std::size_t b = a + 1; b < lists.size(); ++b)
      for (const Stretch& stretch : failing_stretches(lists[a], lists[b], window_seconds))
        all.push_back(stretch);
  std::ranges::stable_sort(all, {}, &Stretch::from_seconds);

  std::vector<Stretch> merged;
  for (const Stretch& stretch : all) {
    if (merged.empty() || stretch.from_seconds > merged.back().to_seconds) {
      merged.push_back(stretch);
    } else {
      merged.back().to_seconds = std::max(merged.back().to_seconds, stretch.to_seconds);
      merged.back().errors += stretch.errors;
    }
  }
  return merged;
}

std::vector<std::size_t> nearest_indices(std::span<const double> times, std::span<const double> queries) {
  assert(!times.empty());
  std::vector<std::size_t> indices;
  indices.reserve(queries.size());
  std::size_t before = 0;  // The first of the equal times that last precede the query.
  std::size_t after = 0;
  for (const double query : queries) {
    for (; after < times.size() && times[after] < query; ++after)
      if (times[after] > times[before]) before = after;
    const bool later = after < times.size() && times[after] - query < std::abs(query - times[before]);
    indices.push_back(later ? after : before);
  }
  return indices;
}

}  // namespace agogic
