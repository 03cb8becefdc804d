#pragma once

#include "app/draw/figure.hpp"
#include "core/check/summary.hpp"

namespace agogic::app {

/// Each tracker's score on each performance, against RCI or against the deviation of the beat intervals.
/// It refers to `rows`, which must outlive it.
Figure score_against_difficulty(const std::vector<CheckRow>& rows, MeasureKind kind, bool deviation);

}  // namespace agogic::app
