// A piece's grid, clusters and models as tables.
#pragma once

#include "core/models/learning_curves.hpp"
#include "core/report/table.hpp"
#include "core/timing/timing.hpp"

namespace agogic {

/// Headed "bar", "beat" and each performance's name; seconds, or empty where the beat was not played.
Table grid_table(const BeatGrid& grid);

/// The Tempo Variegation Map: a row for each performance, with clusters numbered from 1.
Table label_table(const BeatGrid& grid, const Timing& timing);
Table centroid_table(const Timing& timing);

/// The paper's four models by both criteria, as in its Table 1.
Table headline_table(const Comparison& comparison);

/// Every model, with intervals.
Table score_table(const Comparison& comparison);
Table gap_table(const Comparison& comparison);

/// The paper's Table 2, and its Table 3 with AIC and BIC.
Table one_performance_table(const Comparison& comparison);
Table complexity_table(const Comparison& comparison);

/// The paper's section 6.1.
Table smoothness_table(const LearningCurves& curves);

}  // namespace agogic
