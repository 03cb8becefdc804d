#include "core/grid/own_beats.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/grid.hpp"

namespace agogic {
namespace {

struct Pair {
  int column = -1;
  int beat = -1;
};

/// The own beat nearest to `seconds`, if it is within `share` of the way to the next on that side; otherwise
/// -1.
int beat_near(const Beats& own, double seconds, double share) {
  const int last = static_cast<int>(own.size()) - 1;
  const int after =
      std::clamp<int>(std::ranges::lower_bound(own, seconds, {}, &Beat::seconds) - own.begin(), 1, last);
  const double reach = share * (own[after].seconds - own[after - 1].seconds);
  for (const int beat : {after - 1, after})
    if (std::abs(own[beat].seconds - seconds) <= reach) return beat;
  return -1;
}

/// Appends the pairs strictly between `pairs.back()` and `end` that agree to within `share` of a beat.
void pair_by_time(const CarriedBeats& carried, const Beats& own, Pair end, double share,
                  float least_confidence, std::vector<Pair>& pairs) {
  for (int column = pairs.back().column + 1; column < end.column; ++column) {
    if (is_missing(carried.seconds[column]) || carried.confidence[column] < least_confidence) continue;
    const int beat = beat_near(own, carried.seconds[column], share);
    if (beat > pairs.back().beat && beat < end.beat) pairs.push_back({column, beat});
  }
}

/// Starts and ends with a pair outside both lists. Between two sure pairs, equally many columns and beats are
/// paired by counting, which is right even in a rest or a cadenza, where carried times are guesses.
std::vector<Pair> pair_up(const CarriedBeats& carried, const Beats& own) {
  constexpr double kSureShare = 0.15;
  constexpr double kLikelyShare = 0.45;
  const Pair end{static_cast<int>(carried.seconds.size()), static_cast<int>(own.size())};
  std::vector<Pair> sure{Pair{}};
  pair_by_time(carried, own, end, kSureShare, kDoubtfulBelow, sure);
  sure.push_back(end);

  std::vector<Pair> pairs{Pair{}};
  for (const Pair& next : std::span(sure).subspan(1)) {
    const Pair from = pairs.back();
    if (next.column - from.column == next.beat - from.beat) {
      for (int step = 1; from.beat + step < next.beat; ++step)
        pairs.push_back({from.column + step, from.beat + step});
    } else {
      pair_by_time(carried, own, next, kLikelyShare, 0, pairs);
    }
    pairs.push_back(next);
  }
  return pairs;
}

}  // namespace

Beats annotated_columns(const Performance& reference, std::span<const Performance> members) {
  if (reference.table_rows.empty()) return reference.annotated;
  Beats columns;
  for (const Performance& member : members) {
    if (!share_table(member, reference)) continue;
    for (std::size_t beat = 0; beat < member.table_rows.size(); ++beat) {
      const std::size_t row = member.table_rows[beat];
      if (row >= columns.size()) columns.resize(row + 1, Beat{.seconds = kMissing});
      columns[row].position = member.annotated[beat].position;
    }
  }
  for (std::size_t beat = 0; beat < reference.table_rows.size(); ++beat)
    columns[reference.table_rows[beat]] = reference.annotated[beat];
  return columns;
}

bool fits_columns(const Performance& performance, const Performance& reference, const Beats& columns) {
  if (share_table(performance, reference)) return true;
  if (!has_notes(performance) || !has_notes(reference)) return performance.annotated.size() == columns.size();
  // An extra beat here and a missing one there leave the count alike, but not the downbeats.
  return std::ranges::equal(performance.annotated, columns, [](const Beat& own, const Beat& column) {
    return own.position == 0 || column.position == 0 || (own.position == 1) == (column.position == 1);
  });
}

CarriedBeats cells_as_annotated(const Performance& performance, const Performance& reference,
                                const Beats& columns) {
  CarriedBeats cells{std::vector<double>(columns.size(), kMissing), std::vector<float>(columns.size())};
  const bool by_table = share_table(performance, reference);
  for (std::size_t beat = 0; beat < performance.annotated.size(); ++beat) {
    const std::size_t column = by_table ? performance.table_rows[beat] : beat;
    cells.seconds[column] = performance.annotated[beat].seconds;
    cells.confidence[column] = performance.annotated[beat].confidence;
  }
  return cells;
}

CarriedBeats with_own_beats(CarriedBeats carried, const Beats& own) {
  const std::vector<Pair> pairs = pair_up(carried, own);
  const auto seconds_of = [&](int beat) {
    return beat < 0 ? -HUGE_VAL : beat < std::ssize(own) ? own[beat].seconds : HUGE_VAL;
  };
  for (std::size_t index = 1; index < pairs.size(); ++index) {
    const Pair from = pairs[index - 1];
    const Pair to = pairs[index];
    for (int column = from.column + 1; column < to.column; ++column) {
      if (carried.seconds[column] > seconds_of(from.beat) && carried.seconds[column] < seconds_of(to.beat))
        continue;
      carried.seconds[column] = kMissing;
      carried.confidence[column] = 0;
    }
    if (to.beat == std::ssize(own)) break;
    carried.seconds[to.column] = own[to.beat].seconds;
    carried.confidence[to.column] = own[to.beat].confidence;
  }
  return carried;
}

}  // namespace agogic
