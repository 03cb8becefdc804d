// What is being looked at: the view, the selection, zoom and toggles. None of it changes a result.
#pragma once

#include <optional>
#include <string>

#include "app/draw/canvas.hpp"
#include "core/check/summary.hpp"
#include "core/simulate/simulate.hpp"

namespace agogic::app {

enum class View { kOverview, kBeats, kAlignment, kClusters, kModels, kCheck, kExport, kMessages };

/// What the Beats view shows under the piano roll.
enum class Underlay { kTempo, kAgents, kTempogram };

enum class RowOrder { kName, kSimilarity };

enum class Clicks { kWorking, kTracked, kNone };

struct LessonPlace {
  int lesson = 0;
  int step = 0;
};

struct Viewing {
  View view = View::kOverview;
  std::string performance_id;  ///< Empty until the first is chosen for the user.
  int phrase = 0;
  double cursor_seconds = 0;     ///< Where playing starts. The beat at this very time is the selected one.
  std::optional<Range> seconds;  ///< Of the piano roll; the opening if unset.
  std::optional<Range> columns;  ///< Of the tempo curves; all if unset.
  std::string doubt;             ///< Why the place last jumped to is worth a look.

  Underlay underlay = Underlay::kTempo;
  RowOrder row_order = RowOrder::kName;
  MeasureKind measure = MeasureKind::kF;
  std::string grouping = "top-folder";
  bool against_deviation = false;  ///< The scatter plot's difficulty, in place of RCI.

  Clicks clicks = Clicks::kWorking;
  double speed = 1;
  bool loop = false;

  std::optional<LessonPlace> lesson;
  SimulationOptions example;

  bool dark = false;
  float text_scale = 1;
};

}  // namespace agogic::app
