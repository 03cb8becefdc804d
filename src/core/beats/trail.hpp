// The tree of all paths of beats that a search has tried.
#pragma once

#include <cstddef>
#include <vector>

#include "core/beats/onsets.hpp"

namespace agogic {

/// A silence of more beats than this is a break, and is left empty.
inline constexpr int kLongestRest = 16;

/// An onset that a path has taken as a beat.
struct Footprint {
  static constexpr int kNone = -1;
  int parent = kNone;
  int onset = 0;
  int beats = 1;  ///< Since the parent; all but the last are silent.
  float period_seconds = 0;
  float score = 0;
  bool jumped = false;  ///< The path took up a new tempo here.
};

struct Trail {
  std::vector<Footprint> footprints;  ///< Parents come first.
  int winner = Footprint::kNone;      ///< The end of the best path.

  int add(const Footprint& footprint) {
    footprints.push_back(footprint);
    return static_cast<int>(footprints.size()) - 1;
  }

  /// Once the tree is large, forgets the paths that have ended. Each agent has a member `footprint`.
  template <typename Agent>
  void tidy(std::vector<Agent>& agents) {
    if (footprints.size() < tidy_at) return;
    std::vector<int*> tips;
    tips.reserve(agents.size());
    for (Agent& agent : agents) tips.push_back(&agent.footprint);
    keep_only(tips);
  }

  void keep_only(const std::vector<int*>& tips);
  std::vector<Footprint> winning_path() const;

  std::size_t tidy_at = 1 << 20;
};

/// The beats of a path, with the silent ones evenly spaced, and with their places in the bar.
Beats beats_along(const std::vector<Footprint>& path, const Onsets& onsets);

/// The confidence of a silent beat. That of a sounding one is `regularity`.
inline constexpr float kSilentConfidence = 0.25F;

/// From 1 for a beat that keeps the tempo of `earlier` beats, through 0.5 for a change by a quarter.
float regularity(const Beats& earlier, double seconds);

}  // namespace agogic
