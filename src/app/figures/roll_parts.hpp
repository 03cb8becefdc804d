// What the figures on an axis of time have in common.
#pragma once

#include "app/draw/plot.hpp"
#include "core/pipeline/performance_study.hpp"

namespace agogic::app {

/// Plots that are stacked share this left margin, so that their times line up.
inline constexpr float kRollMarginEm = 4.3F;

Axis time_axis(Range seconds, bool hidden = false);
/// Holds the notes of this stretch.
Axis pitch_axis(const Sequence& sequence, Range seconds);

/// Where each beat's tempo is plotted: halfway to the next beat. The last is kMissing.
std::vector<double> interval_middles(const Beats& beats);

/// The agents' lives, and the tempogram with the Kalman path. `study` must hold that explanation.
Frame draw_agents(Canvas& canvas, Box box, Range seconds, const PerformanceStudy& study);
Frame draw_tempogram(Canvas& canvas, Box box, Range seconds, const PerformanceStudy& study);

}  // namespace agogic::app
