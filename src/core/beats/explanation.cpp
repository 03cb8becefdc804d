#include "core/beats/explanation.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/beats/agents.hpp"
#include "core/beats/tempogram.hpp"

namespace agogic {
namespace {

/// Evenly spaced items, with the first and the last.
template <typename T>
std::vector<T> thinned(std::vector<T> items, std::size_t most) {
  if (items.size() <= most) return items;
  std::vector<T> kept;
  kept.reserve(most);
  for (std::uint64_t i = 0; i < most; ++i) kept.push_back(items[i * (items.size() - 1) / (most - 1)]);
  return kept;
}

/// Of the agents that part at a footprint, the one that lives longest is held to be the same agent still.
struct Lineage {
  int heir = Footprint::kNone;
  int last = 0;  ///< The footprint on which the line of heirs ends.
};

std::vector<Lineage> lineages_of(const Trail& trail) {
  std::vector<Lineage> lineages(trail.footprints.size());
  for (int i = static_cast<int>(lineages.size()); i-- > 0;) {
    if (lineages[i].heir == Footprint::kNone) lineages[i].last = i;
    const int parent = trail.footprints[i].parent;
    if (parent == Footprint::kNone || parent == trail.winner) continue;
    Lineage& line = lineages[parent];
    const bool vacant = line.heir == Footprint::kNone;
    if (vacant || lineages[i].last == trail.winner ||
        (line.last != trail.winner && lineages[i].last > line.last))
      line = {i, lineages[i].last};
  }
  return lineages;
}

AgentLife life_from(int birth, const Trail& trail, const std::vector<Lineage>& lineages,
                    const Onsets& onsets) {
  AgentLife life{.score = trail.footprints[lineages[birth].last].score};
  const auto add = [&](const Footprint& footprint) {
    life.beats.push_back(
        {static_cast<float>(onsets.list[footprint.onset].seconds), footprint.period_seconds});
  };
  if (const int parent = trail.footprints[birth].parent; parent != Footprint::kNone)
    add(trail.footprints[parent]);
  for (int i = birth; i != Footprint::kNone; i = lineages[i].heir) add(trail.footprints[i]);
  life.beats = thinned(std::move(life.beats), lineages[birth].last == trail.winner ? 2000 : 100);
  return life;
}

TempogramImage image_of(const Onsets& onsets, bool causal) {
  if (onsets.list.empty()) return {};
  constexpr double kHalfRow = 0.5 / Tempogram::kBinsPerOctave;
  constexpr double kColumnSeconds = 0.25;  // At the least.
  TempogramImage image{.rows = Tempogram::kBins,
                       .from_seconds = onsets.list.front().seconds,
                       .to_seconds = onsets.list.back().seconds + kColumnSeconds,
                       .lowest_log_period = Tempogram::kLowestLogPeriod - kHalfRow};
  image.highest_log_period = image.lowest_log_period + 2 * kHalfRow * image.rows;
  const double seconds = image.to_seconds - image.from_seconds;
  image.columns =
      static_cast<int>(std::clamp<double>(seconds / kColumnSeconds, 1, TempogramImage::kMostColumns));
  image.strengths.resize(image.rows * image.columns);

  Tempogram tempogram(onsets, causal);
  std::array<float, Tempogram::kBins> held{};
  auto onset = onsets.list.begin();
  for (int column = 0; column < image.columns; ++column) {
    // A beat's strength fades over about two of its periods, so that the columns between beats are not empty.
    for (int bin = 0; bin < image.rows; ++bin)
      held[bin] *= static_cast<float>(
          std::exp2(-0.5 * seconds / image.columns / std::exp2(Tempogram::log_period_of(bin))));
    const double end_seconds = image.from_seconds + seconds * (column + 1) / image.columns;
    for (; onset != onsets.list.end() && onset->seconds < end_seconds; ++onset) {
      const float height = Tempogram::height_of(*onset);
      for (int bin = 0; bin < image.rows; ++bin)
        held[bin] = std::max(held[bin], height * tempogram.strength(onset->seconds, bin));
    }
    const float strongest = std::max(std::ranges::max(held), 0.02F);  // A silence stays dark.
    for (int bin = 0; bin < image.rows; ++bin)
      image.strengths[bin * image.columns + column] =
          static_cast<std::uint8_t>(std::lround(255 * held[bin] / strongest));
  }
  return image;
}

}  // namespace

AgentsExplanation explain_agents(const Sequence& sequence, const TrackOptions& options) {
  constexpr std::size_t kMostLives = 401;
  TrackOptions own = options;
  own.tracker = Tracker::kAgents;
  own.online = false;
  const Onsets onsets = find_onsets(sequence, own);
  const Trail trail = run_agents(onsets, own.preset);
  const std::vector<Lineage> lineages = lineages_of(trail);

  std::vector<int> births;
  for (int i = 0; i < static_cast<int>(lineages.size()); ++i)
    if (const int parent = trail.footprints[i].parent;
        parent == Footprint::kNone || lineages[parent].heir != i)
      births.push_back(i);
  std::ranges::stable_sort(births, std::greater{}, [&](int birth) {
    const int last = lineages[birth].last;
    if (last == trail.winner) return HUGE_VAL;
    return onsets.list[trail.footprints[last].onset].seconds -
           onsets.list[trail.footprints[birth].onset].seconds;
  });

  AgentsExplanation explanation{.induction = induce_tempo(onsets),
                                .agent_count = static_cast<int>(births.size())};
  births.resize(std::min(births.size(), kMostLives));
  for (const int birth : births) explanation.lives.push_back(life_from(birth, trail, lineages, onsets));
  return explanation;
}

KalmanExplanation explain_kalman(const Sequence& sequence, const TrackOptions& options) {
  TrackOptions own = options;
  own.tracker = Tracker::kKalman;
  const Onsets onsets = find_onsets(sequence, own);
  return {image_of(onsets, own.online), thinned(track_kalman(onsets, own).path, 10'000)};
}

}  // namespace agogic
