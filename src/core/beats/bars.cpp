#include "core/beats/bars.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <vector>

namespace agogic {
namespace {

struct Place {
  int position;
  int previous;  ///< The place that leads to this one.
  double emphasis;
};

// Bars of two, three and four. Emphases sum to 0 over a bar, so no metre gains by its number of downbeats.
// The third beat of four is half strong. Their sizes and the cost of a break were chosen on ASAP's training
// set.
constexpr std::array<Place, 9> kPlaces{{{1, 1, 0.45},
                                        {2, 0, -0.45},
                                        {1, 4, 0.76},
                                        {2, 2, -0.38},
                                        {3, 3, -0.38},
                                        {1, 8, 0.7},
                                        {2, 5, -0.4},
                                        {3, 6, 0.1},
                                        {4, 7, -0.4}}};
constexpr double kBreakCost = 2.5;
constexpr double kContradictionCost = 1e3;
constexpr std::size_t kFewestBeats = 6;

}  // namespace

void count_bars(Beats& beats, std::span<const float> bar_accents) {
  if (beats.size() < kFewestBeats) return;
  const double centre = std::accumulate(bar_accents.begin(), bar_accents.end(), 0.0) / beats.size();
  // Viterbi's algorithm.
  std::array<double, kPlaces.size()> scores{};
  std::vector<std::array<std::uint8_t, kPlaces.size()>> origins(beats.size());
  const auto leader = [&] { return std::ranges::max_element(scores) - scores.begin(); };
  for (std::size_t i = 0; i < beats.size(); ++i) {
    const auto before = scores;
    const auto best = leader();
    for (std::size_t p = 0; p < kPlaces.size(); ++p) {
      const Place& place = kPlaces[p];
      const bool breaks = before[best] - kBreakCost > before[place.previous];
      origins[i][p] = breaks ? best : place.previous;
      scores[p] =
          before[origins[i][p]] - (breaks ? kBreakCost : 0) + place.emphasis * (bar_accents[i] - centre);
      if (beats[i].position != 0 && beats[i].position != place.position) scores[p] -= kContradictionCost;
    }
  }
  auto place = leader();
  const bool given = std::ranges::any_of(beats, [](const Beat& beat) { return beat.position != 0; });
  if (!given && scores[place] < 0.02 * beats.size())
    return;  // Less than any performance in the training set.
  for (std::size_t i = beats.size(); i-- > 0; place = origins[i][place])
    if (beats[i].position == 0) beats[i].position = kPlaces[place].position;
}

}  // namespace agogic
