// One performance's beats from every source, set against each other.
#pragma once

#include "core/pipeline/piece_study.hpp"

namespace agogic {

/// One source's beats.
struct Lane {
  Beats beats;              ///< In time order.
  std::vector<double> bpm;  ///< From each beat to the next.
  BeatMatching matching;    ///< With the annotation; empty without one.
  Measures measures;        ///< Against the annotation.
};

/// Where a performance's working beats come from, the best first.
enum class BeatOrigin { kCorrected, kAnnotated, kGrid, kTracked };

/// The beats that the user hears, corrects and exports.
struct WorkingBeats {
  BeatOrigin origin = BeatOrigin::kTracked;
  Outcome<Lane> lane;
};

/// A place worth a look.
struct DoubtfulPlace {
  double from_seconds = 0;
  double to_seconds = 0;
  std::string reason;
};

struct PerformanceWishes {
  bool every_tracker = false;
  bool agents = false;
  bool kalman = false;
  bool alignment = false;
};

struct PerformanceStudy {
  WorkingBeats working;
  Outcome<Lane> annotated;
  std::map<Tracker, Outcome<Lane>> tracked;
  Tracker shown = Tracker::kLearned;  ///< The one that the settings name.
  Outcome<Lane> adjusted;  ///< Its row of the grid, where the user has halved, doubled or shifted that.
  Outcome<std::vector<DoubtfulPlace>> doubts;  ///< By time.
  Outcome<LearnedTracking> levels;
  Outcome<AgentsExplanation> agents;
  Outcome<KalmanExplanation> kalman;
  Outcome<Alignment> alignment;
  int aligned_with = -1;  ///< The piece's reference, or another performance if this is the reference.
};

/// The beats of a grid's row, without its empty cells.
Beats beats_of(const BeatGrid& grid, const GridRow& row);

/// The index of the grid's row for a performance, or -1.
int row_of(const BeatGrid& grid, const std::string& id);

/// One tracker's beats, for a performance that has notes.
Outcome<Lane> ask_lane(Board& board, const Project& project, const Library& library, int performance,
                       Tracker tracker);

WorkingBeats ask_working_beats(Board& board, const Project& project, const Library& library,
                               const PieceStudy& piece, int performance);

PerformanceStudy study_performance(Board& board, const Project& project, const Library& library,
                                   const PieceStudy& piece, int performance, PerformanceWishes wishes);

}  // namespace agogic
