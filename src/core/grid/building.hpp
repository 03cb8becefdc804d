// Building a piece's beat grid. `build_grid` runs these steps in order; a page can run them apart:
//
//   1. plan_grid          (plan.hpp)
//   2. align              the reference with each of `plan.to_align`. The only slow step. It depends on the
//   notes
//                         alone, so it can be spread over workers and kept across edits.
//   3. column_beats       again when the reference's beats change
//   4. place_performance  for each of `plan.rows`; for one row again when its own beats change
//   5. assemble_grid
//   6. adjust_grid        (adjustment.hpp)
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/align/alignment.hpp"
#include "core/base/grid.hpp"
#include "core/base/progress.hpp"
#include "core/grid/plan.hpp"

namespace agogic {

/// A beat for each column of the grid, in the reference's time (kMissing for its empty cells in a table).
/// `alignments` and `tracked` have an entry for each member, default-constructed where the plan asks for
/// none; both may be empty unless the evidence is kTracking.
Beats column_beats(const GridPlan& plan, std::span<const Performance> members,
                   std::span<const Alignment> alignments, std::span<const Beats> tracked);

/// One performance on the columns, or why it is not.
struct Placement {
  GridRow row;
  std::string refusal;  ///< A sentence; empty if the performance is in the grid.
  std::string remark;   ///< A sentence on transposition, repeats or cuts; usually empty.
};

/// `alignment` is default-constructed for a performance that is not among `plan.to_align`.
Placement place_performance(const GridPlan& plan, const Performance& reference, const Beats& columns,
                            const Performance& performance, const Alignment& alignment);

/// A sentence about one performance.
struct GridNotice {
  std::string id;
  std::string name;
  std::string text;
};

struct GridResult {
  BeatGrid grid;
  GridEvidence evidence = GridEvidence::kTracking;
  std::string explanation;  ///< Says in plain words where the beats come from.
  std::string reference_id;
  bool bars_known = true;             ///< False if the beats have no bar positions, so that bars are a guess.
  std::vector<GridNotice> set_aside;  ///< The performances that have no row, with the reason.
  std::vector<GridNotice> remarks;    ///< On performances that have one.
};

/// `placements` has an entry for each of `plan.rows`. No member's notes are read.
GridResult assemble_grid(const GridPlan& plan, std::span<const Performance> members, const Beats& columns,
                         std::span<const Placement> placements);

/// Gives a performance's tracked beats, with bar positions and confidences where the tracker has them.
using BeatSource = std::function<Beats(const Performance&)>;

/// Steps 1 to 5. `tracker` is called only if the evidence is kTracking.
GridResult build_grid(std::span<const Performance> members, const GridOptions& options,
                      const BeatSource& tracker, const Progress& progress = ignore_progress);

}  // namespace agogic
