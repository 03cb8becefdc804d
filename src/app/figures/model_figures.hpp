#pragma once

#include "app/draw/figure.hpp"
#include "core/models/comparison.hpp"
#include "core/models/learning_curves.hpp"

namespace agogic::app {

/// Each model's cross entropy with its interval.
Figure model_intervals(const Comparison& comparison);

/// Figure 4 of Li, Dixon, Black and Plumbley (2016).
Figure learning_figure(const LearningCurves& curves);

}  // namespace agogic::app
