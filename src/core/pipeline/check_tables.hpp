// The data-set check as tables.
#pragma once

#include "core/check/summary.hpp"
#include "core/pipeline/check_study.hpp"
#include "core/report/table.hpp"

namespace agogic {

/// "Learned", "Agents" or "Kalman".
std::string title_of(Tracker tracker);

/// With a line that explains it.
Column column_of(MeasureKind kind);
int decimals_of(MeasureKind kind);

/// A row for each performance with every measure, under headings that a script can use.
Table full_check_table(const CheckReport& report, const CheckOptions& options);

/// The same rows with one measure, to be read.
Table check_table(const CheckReport& report, const CheckOptions& options, MeasureKind kind);

/// The comparison paper's Tables 1 and 2: mean ± deviation by group.
Table summary_table(const CheckSummary& summary, MeasureKind kind);
Table level_table(const CheckSummary& summary);
Table difference_table(const CheckSummary& summary, MeasureKind kind);

/// Every measure for each of several named estimates of one performance.
Table measures_table(const std::vector<std::pair<std::string, Measures>>& estimates);

}  // namespace agogic
