// The data-set check.
#include <iostream>

#include "cli/loading.hpp"
#include "cli/runner.hpp"
#include "core/base/error.hpp"
#include "core/pipeline/check_tables.hpp"

namespace agogic::cli {
namespace {

KalmanParameters refit(const Arguments& arguments) {
  Board board;
  const Outcome<Library> library =
      read_library(board, load_project(arguments, arguments.refit_paths), arguments);
  const KalmanFit fit = fit_kalman(library->collection.performances);
  tell("Kalman tracker", "Fitted to " + count_of(fit.performances, "performance") + ".");
  return fit.parameters;
}

}  // namespace

int print_check(const Arguments& arguments) {
  Project project = load_project(arguments, arguments.paths);
  if (!arguments.refit_paths.empty()) project.settings.trackers.tracking.kalman = refit(arguments);
  Board board;
  const Outcome<Library> library = read_library(board, project, arguments);
  if (arguments.summary_by)
    group_labels({}, *library, *arguments.summary_by);  // Refuses before the long part.
  CheckStudy study;
  run_to_completion(board, arguments.threads, [&] { study = study_check(board, project, *library); });
  const CheckReport report = report_of(study, *library);
  for (const Problem& failure : report.failures) tell(failure.path, failure.message);

  const std::string csv =
      to_csv(arguments.summary_by
                 ? summary_table(summary_of(report, group_labels(report, *library, *arguments.summary_by),
                                            MeasureKind::kRho),
                                 MeasureKind::kRho)
                 : full_check_table(report, project.settings.trackers));
  std::cout << (arguments.header ? csv : csv.substr(csv.find('\n') + 1));
  return 0;
}

}  // namespace agogic::cli
