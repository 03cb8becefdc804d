// The data-set check: how well each tracker does on a performance, how hard it is, and what is suspect in it.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/beats/tracking.hpp"
#include "core/check/faults.hpp"
#include "core/metrics/difficulty.hpp"
#include "core/metrics/measures.hpp"

namespace agogic {

/// The comparison paper's two ways to run a tracker.
enum class Protocol {
  kInduced,  ///< Unaided, as in its Table 2.
  kStarted,  ///< From the first two annotated beats, as in its Table 1.
};

struct CheckOptions {
  std::vector<Tracker> trackers{kTrackers.begin(), kTrackers.end()};
  Protocol protocol = Protocol::kInduced;
  /// Shared by the trackers; `online` goes to Kalman's alone. Its tracker, start and fixed beats are not
  /// used.
  TrackOptions tracking;
  MeasureOptions measuring;

  bool operator==(const CheckOptions&) const = default;
};

struct TrackerScore {
  Tracker tracker = Tracker::kAgents;
  Measures measures;  ///< Undefined without both notes and annotated beats.
};

struct CheckRow {
  std::string id;  ///< These three are the Performance's.
  std::string name;
  std::string path;
  int note_count = 0;
  int beat_count = 0;
  std::vector<TrackerScore> scores;  ///< In the order of CheckOptions::trackers.
  Measures naive;                    ///< Of calling every event a beat.
  Difficulty difficulty;
  std::vector<Fault> faults;  ///< Its own. Those among files come from `collection_faults`.
  Digest digest;
};

/// What the check passes to `track` for this performance and tracker.
TrackOptions track_options_for(const Performance& performance, Tracker tracker, const CheckOptions& options);

/// Trackers that have beats in `tracked` are not run again. A performance without annotation is not tracked.
CheckRow check_performance(const Performance& performance, const CheckOptions& options = {},
                           const std::map<Tracker, Beats>& tracked = {});

/// For each row, the faults that show only beside the other rows: unpaired and duplicate files.
std::vector<std::vector<Fault>> collection_faults(std::span<const CheckRow> rows);

}  // namespace agogic
