// From one piece's performances to its beat grid, its timing clusters and its table of models.
#pragma once

#include "core/pipeline/library.hpp"

namespace agogic {

/// The files of a piece, with the user's corrections in place of their annotations, and without the
/// annotations that carried beats replace.
struct Cast {
  std::vector<Performance> members;
  GridPlan plan;
};

enum class Depth { kGrid, kModels, kLearningCurves };

/// Each stage is pending until the one before it is known, and shares its error if that one failed.
struct PieceStudy {
  Outcome<Cast> cast;
  Outcome<GridJob::Result> grid;
  Outcome<Timing> timing;
  bool provisional = false;  ///< The clusters are a first result, from the smaller counts alone.
  Outcome<Comparison> comparison;
  Outcome<LearningCurves> curves;
};

/// With `early`, a long choice of the cluster count gives a provisional result first.
PieceStudy study_piece(Board& board, const Project& project, const Library& library, int piece, Depth depth,
                       bool early);

}  // namespace agogic
