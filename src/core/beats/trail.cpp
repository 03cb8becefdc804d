#include "core/beats/trail.hpp"

#include <algorithm>
#include <cmath>

#include "core/beats/bars.hpp"

namespace agogic {

void Trail::keep_only(const std::vector<int*>& tips) {
  std::vector<int> moved_to(footprints.size(), Footprint::kNone);
  for (const int* tip : tips)
    for (int i = *tip; i != Footprint::kNone && moved_to[i] == Footprint::kNone; i = footprints[i].parent)
      moved_to[i] = i;
  int kept = 0;
  for (std::size_t i = 0; i < footprints.size(); ++i) {
    if (moved_to[i] == Footprint::kNone) continue;
    Footprint& footprint = footprints[kept] = footprints[i];
    if (footprint.parent != Footprint::kNone) footprint.parent = moved_to[footprint.parent];
    moved_to[i] = kept++;
  }
  footprints.resize(kept);
  for (int* tip : tips) *tip = moved_to[*tip];
  tidy_at = std::max(tidy_at, 2 * footprints.size());
}

std::vector<Footprint> Trail::winning_path() const {
  std::vector<Footprint> path;
  for (int i = winner; i != Footprint::kNone; i = footprints[i].parent) path.push_back(footprints[i]);
  std::ranges::reverse(path);
  return path;
}

float regularity(const Beats& earlier, double seconds) {
  if (earlier.size() < 2) return 1;
  const double last = earlier.back().seconds;
  const double ratio = (seconds - last) / (last - earlier[earlier.size() - 2].seconds);
  const double change = (std::max(ratio, 1 / ratio) - 1) / 0.25;
  return static_cast<float>(1 / (1 + change * change));
}

Beats beats_along(const std::vector<Footprint>& path, const Onsets& onsets) {
  constexpr float kSilentBarAccent = -1.6F;  // One silent beat in six is a downbeat, in the training set.
  Beats beats;
  std::vector<float> bar_accents;
  for (const Footprint& footprint : path) {
    const Onset& onset = onsets.list[footprint.onset];
    if (!beats.empty() && footprint.beats <= kLongestRest) {
      const double from_seconds = beats.back().seconds;
      for (int i = 1; i < footprint.beats; ++i) {
        beats.push_back(
            {std::lerp(from_seconds, onset.seconds, 1.0 * i / footprint.beats), 0, kSilentConfidence});
        bar_accents.push_back(kSilentBarAccent);
      }
    }
    beats.push_back({onset.seconds, onset.position, onset.fixed ? 1 : regularity(beats, onset.seconds)});
    bar_accents.push_back(onset.bar_accent);
  }
  count_bars(beats, bar_accents);
  return beats;
}

}  // namespace agogic
