// The data-set check over a whole library.
#pragma once

#include "core/check/summary.hpp"
#include "core/pipeline/library.hpp"

namespace agogic {

struct CheckStudy {
  std::vector<Outcome<CheckRow>> rows;  ///< For each performance.
  int finished = 0;
};

/// The settings on which the check depends. Which tracker the page shows is not among them.
CheckOptions check_options(const Settings& settings);

CheckStudy study_check(Board& board, const Project& project, const Library& library);

/// The rows that are finished. Each one's faults include those that show only beside the other rows.
struct CheckReport {
  std::vector<CheckRow> rows;     ///< Those of scores come last.
  std::size_t performed = 0;      ///< How many are not scores.
  std::vector<int> performances;  ///< The library's index for each row.
  std::vector<Problem> failures;  ///< The performances whose check failed.
};

CheckReport report_of(const CheckStudy& study, const Library& library);

/// Scores, whose beats a tracker reads from the file itself, are left out. `labels` are `group_labels`.
CheckSummary summary_of(const CheckReport& report, std::span<const std::string> labels, MeasureKind kind);

/// The ways to group rows: "all", "piece", by folder, by a part of the name, and by each column of metadata.
std::vector<std::string> groupings(const Library& library);

/// A group for each row of the report. Throws InputError if `grouping` is not among `groupings`.
std::vector<std::string> group_labels(const CheckReport& report, const Library& library,
                                      const std::string& grouping);

}  // namespace agogic
