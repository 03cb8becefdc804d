// What the last pass of the pipeline gave, for the views to show.
#pragma once

#include "core/pipeline/check_study.hpp"
#include "core/pipeline/performance_study.hpp"

namespace agogic::app {

/// While new clusters are computed, the old ones stay on the screen, dimmed, with the grid that they belong
/// to.
struct ShownTiming {
  std::string piece_title;
  Outcome<GridJob::Result> grid;
  Outcome<Timing> timing;
  Outcome<Comparison> comparison;
  Outcome<LearningCurves> curves;
  bool timing_stale = false;
  bool models_stale = false;  ///< Also set for a provisional result.
};

struct Results {
  Outcome<Library> library;  ///< If this has no pieces, nothing below is set.
  int piece = 0;
  int performance = 0;
  PieceStudy study;
  ShownTiming shown;
  PerformanceStudy beats;
  std::vector<Outcome<Lane>> member_lanes;  ///< The shown tracker on each of the piece's annotated members.
  Outcome<CheckReport> check;

  [[nodiscard]] bool has_performances() const { return library && !library->pieces.empty(); }
  [[nodiscard]] const Performance& selected() const { return library->performance(performance); }
  [[nodiscard]] const Piece& selected_piece() const { return library->pieces[piece]; }
};

}  // namespace agogic::app
