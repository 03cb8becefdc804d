#include "core/timing/warp.hpp"

#include <algorithm>

#include "core/base/grid.hpp"

namespace agogic {

Warp::Warp(std::span<const double> from_seconds, std::span<const double> to_seconds) {
  for (std::size_t i = 0; i < std::min(from_seconds.size(), to_seconds.size()); ++i) {
    if (is_missing(from_seconds[i] + to_seconds[i])) continue;
    if (!from_.empty() && (from_seconds[i] <= from_.back() || to_seconds[i] <= to_.back())) continue;
    from_.push_back(from_seconds[i]);
    to_.push_back(to_seconds[i]);
  }
}

double Warp::operator()(double seconds) const {
  if (from_.empty()) return seconds;
  const std::size_t next = std::ranges::upper_bound(from_, seconds) - from_.begin();
  if (next == 0) return to_.front() + (seconds - from_.front());
  if (next == from_.size()) return to_.back() + (seconds - from_.back());
  return std::lerp(to_[next - 1], to_[next], (seconds - from_[next - 1]) / (from_[next] - from_[next - 1]));
}

}  // namespace agogic
