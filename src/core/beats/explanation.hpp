// What the agents and the Kalman tracker saw, for the overlays. Each is computed on demand and bounded in
// size.
#pragma once

#include <cstdint>
#include <vector>

#include "core/beats/induction.hpp"
#include "core/beats/kalman.hpp"
#include "core/beats/tracking.hpp"

namespace agogic {

struct AgentBeat {
  float seconds = 0;
  float period_seconds = 0;
};

/// From where an agent was born, or split from another, to its last beat.
struct AgentLife {
  std::vector<AgentBeat> beats;  ///< Thinned to 2,000 for the winner and 100 for the others.
  double score = 0;              ///< At its last beat.
};

struct AgentsExplanation {
  Induction induction;           ///< The interval histogram, its clusters and the tempo hypotheses.
  std::vector<AgentLife> lives;  ///< The winner, then up to 400 of the longest-lived others.
  int agent_count = 0;           ///< Of all lives, shown or not.
};

/// For the beats that `track` gives with these options and Tracker::kAgents.
AgentsExplanation explain_agents(const Sequence& sequence, const TrackOptions& options = {});

/// The tempogram over time and log period. A column shows, for each period, the strongest beat within its
/// time.
struct TempogramImage {
  static constexpr int kMostColumns = 4096;
  int columns = 0;
  int rows = 0;
  double from_seconds = 0;  ///< The outer edges of the image.
  double to_seconds = 0;
  double lowest_log_period = 0;  ///< log2 of seconds, at the lower edge of row 0.
  double highest_log_period = 0;
  /// Row by row, from the shortest period. 255 is the strongest value of its column.
  std::vector<std::uint8_t> strengths;
};

struct KalmanExplanation {
  TempogramImage tempogram;
  std::vector<KalmanPoint> path;  ///< A point for each beat, thinned to 10,000.
};

/// For the beats that `track` gives with these options and Tracker::kKalman.
KalmanExplanation explain_kalman(const Sequence& sequence, const TrackOptions& options = {});

}  // namespace agogic
