#include <algorithm>
#include <cmath>
#include <span>

#include "core/align/alignment.hpp"
#include "core/base/grid.hpp"
#include "core/base/statistics.hpp"

namespace agogic {
namespace {

constexpr double kChordSeconds = 0.035;

struct Point {
  double reference_seconds = 0;
  double performance_seconds = 0;
};

struct Cell {
  double seconds = kMissing;
  float confidence = 0;
};

std::vector<Point> points_of(const Segment& segment, const Sequence& reference, const Sequence& performance,
                             const Alignment& alignment) {
  std::vector<Point> points;
  for (int index = segment.first_link; index < segment.end_link; ++index) {
    const NoteLink& link = alignment.links[index];
    points.push_back(
        {reference.notes[link.reference].onset_seconds, performance.notes[link.performance].onset_seconds});
  }
  std::ranges::stable_sort(points, {}, &Point::reference_seconds);
  return points;
}

Cell place(double seconds, std::span<const Point> points) {
  const auto first = std::ranges::lower_bound(points, seconds - kChordSeconds, {}, &Point::reference_seconds);
  const auto end = std::ranges::upper_bound(points, seconds + kChordSeconds, {}, &Point::reference_seconds);
  std::vector<double> times;
  for (auto point = first; point != end; ++point) times.push_back(point->performance_seconds);
  if (!times.empty()) return {median(times), 1};
  if (first == points.begin() || end == points.end()) return {};
  const Point a = first[-1], b = *end;
  return {std::lerp(a.performance_seconds, b.performance_seconds,
                    (seconds - a.reference_seconds) / (b.reference_seconds - a.reference_seconds)),
          0.5F};
}

}  // namespace

CarriedBeats carry_beats(const Beats& beats, const Sequence& reference, const Sequence& performance,
                         const Alignment& alignment) {
  CarriedBeats carried{std::vector<double>(beats.size(), kMissing), std::vector<float>(beats.size())};
  double latest = -1;
  for (const Segment& segment : alignment.segments) {
    const auto points = points_of(segment, reference, performance, alignment);
    for (std::size_t b = 0; b < beats.size(); ++b) {
      if (!is_missing(carried.seconds[b])) continue;
      const Cell cell = place(beats[b].seconds, points);
      if (!(cell.seconds > latest)) continue;
      latest = carried.seconds[b] = cell.seconds;
      carried.confidence[b] = cell.confidence;
    }
  }
  return carried;
}

}  // namespace agogic
