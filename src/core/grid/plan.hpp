// Choosing the evidence from which a piece's beat grid is built. Cheap: nothing is aligned or tracked.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/music.hpp"

namespace agogic {

/// From the best to the weakest.
enum class GridEvidence {
  kAnnotations,     ///< Every performance has its own beats.
  kScore,           ///< A score's beats are carried to the performances.
  kOnePerformance,  ///< An annotated or corrected performance's beats are carried to the others.
  kTracking,        ///< Beats are chosen from the tracking of all the performances, and carried to each.
};

struct GridOptions {
  /// By Performance::id, overrules the recognition of scores. A file marked true is the score that is used.
  std::map<std::string, bool> is_score;
  /// Used if the files allow it; otherwise the best evidence present is.
  std::optional<GridEvidence> evidence;
  /// The performance to which the others are aligned, where the evidence allows it. If it is annotated and no
  /// evidence is named, its beats are used in preference to a score's.
  std::string reference_id;
  /// Whether a performance's own annotated or corrected beats replace those carried to it.
  bool keep_own_beats = true;

  bool operator==(const GridOptions&) const = default;
};

/// Indices are into the members of the piece.
struct GridPlan {
  GridEvidence evidence = GridEvidence::kTracking;
  int reference = -1;         ///< Whose beats are the columns; -1 only if there are no members.
  std::vector<int> rows;      ///< The performances. A score is a row only where there is nothing else.
  std::vector<int> scores;    ///< The members taken for scores.
  std::vector<int> to_align;  ///< The rows whose notes must be aligned to the reference's.
  std::vector<int> to_track;  ///< The rows whose tracked beats are needed; empty unless kTracking.
  std::vector<GridEvidence> available;  ///< What `GridOptions::evidence` can choose from, best first.
  bool keep_own_beats = true;

  bool operator==(const GridPlan&) const = default;
};

/// `members` are the files of one piece. Their order does not affect the choice.
GridPlan plan_grid(std::span<const Performance> members, const GridOptions& options = {});

}  // namespace agogic
