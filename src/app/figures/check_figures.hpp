#pragma once

#include "app/draw/figure.hpp"
#include "core/pipeline/check_study.hpp"

namespace agogic::app {

/// Each tracker's score on each performance, against RCI or against the deviation of the beat intervals.
/// It refers to `report`, which must outlive it.
Figure score_against_difficulty(const CheckReport& report, MeasureKind kind, bool deviation);

}  // namespace agogic::app
