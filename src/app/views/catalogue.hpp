// Every figure, table and file of the present results, for the export of everything at once.
#pragma once

#include "app/state/session.hpp"
#include "core/pipeline/check_tables.hpp"

namespace agogic::app {

/// Each tracker's measures against the annotation.
Table tracker_table(const PerformanceStudy& study);

/// For the selected piece and performance, and for the data-set check if that has been run.
std::vector<File> everything(Session& session);

}  // namespace agogic::app
