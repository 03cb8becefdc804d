#include "core/grid/bars.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace agogic {
namespace {

/// The autocovariance of the change in log tempo from beat to beat.
double recurrence(std::span<const GridRow> rows, std::size_t lag) {
  double sum = 0;
  for (const GridRow& row : rows) {
    const auto change = [&](std::size_t at) {
      return std::log((row.seconds[at + 2] - row.seconds[at + 1]) / (row.seconds[at + 1] - row.seconds[at]));
    };
    for (std::size_t at = 0; at + lag + 2 < row.seconds.size(); ++at)
      if (const double product = change(at) * change(at + lag); std::isfinite(product)) sum += product;
  }
  return sum;
}

}  // namespace

std::vector<GridColumn> number_columns(int count, std::span<const int> downbeats) {
  std::vector<GridColumn> columns;
  const int lead_in = std::max(usual_bar_length(downbeats), downbeats.front() + 1);
  GridColumn column{.bar = 0, .beat = lead_in - downbeats.front()};
  for (int index = 0; index < count; ++index) {
    const bool downbeat = column.bar < std::ssize(downbeats) && downbeats[column.bar] == index;
    column = downbeat ? GridColumn{column.bar + 1, 1} : GridColumn{column.bar, column.beat + 1};
    columns.push_back(column);
  }
  return columns;
}

int usual_bar_length(std::span<const int> downbeats) {
  std::map<int, int> counts{{4, 0}};
  for (std::size_t bar = 1; bar < downbeats.size(); ++bar) ++counts[downbeats[bar] - downbeats[bar - 1]];
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

std::vector<int> regular_downbeats(int count, int first, int beats_per_bar) {
  std::vector<int> downbeats{first};
  while (count - downbeats.back() > beats_per_bar) downbeats.push_back(downbeats.back() + beats_per_bar);
  return downbeats;
}

int guess_beats_per_bar(std::span<const GridRow> rows) {
  return recurrence(rows, 3) > std::max(0.0, recurrence(rows, 4)) ? 3 : 4;
}

}  // namespace agogic
