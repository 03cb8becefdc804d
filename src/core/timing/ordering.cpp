#include "core/timing/ordering.hpp"

#include <algorithm>
#include <numeric>

namespace agogic {
namespace {

using Distance = std::function<double(int, int)>;

/// One pass of 2-opt: reverses each stretch whose reversal shortens the path. False if there is none.
bool untangle(std::vector<int>& path, const Distance& distance) {
  const int count = static_cast<int>(path.size());
  const auto link = [&](int from, int to) {
    return from < 0 || to >= count ? 0 : distance(path[from], path[to]);
  };
  bool shortened = false;
  for (int first = 0; first < count; ++first)
    for (int last = first + 1; last < count; ++last)
      if (link(first - 1, last) + link(first, last + 1) <
          link(first - 1, first) + link(last, last + 1) - 1e-9) {
        std::reverse(path.begin() + first, path.begin() + last + 1);
        shortened = true;
      }
  return shortened;
}

}  // namespace

std::vector<int> rows_by_content(const BeatGrid& grid) {
  const auto key = [](double seconds) { return is_missing(seconds) ? HUGE_VAL : seconds; };
  std::vector<int> rows(grid.rows.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::stable_sort(rows, [&](int first, int second) {
    return std::ranges::lexicographical_compare(grid.rows[first].seconds, grid.rows[second].seconds, {}, key,
                                                key);
  });
  return rows;
}

std::vector<int> seriate(int count, const Distance& distance) {
  // Later passes gain little, and each takes time in the square of the count.
  constexpr int kMostPasses = 5;
  std::vector<int> path(count);
  std::iota(path.begin(), path.end(), 0);
  for (auto next = path.begin() + std::min(count, 1); next != path.end(); ++next) {
    const auto from_last = [&](int item) { return distance(next[-1], item); };
    std::iter_swap(next, std::ranges::min_element(next, path.end(), {}, from_last));
  }
  for (int pass = 0; pass < kMostPasses; ++pass)
    if (!untangle(path, distance)) break;
  return path;
}

}  // namespace agogic
