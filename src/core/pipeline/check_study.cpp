#include "core/pipeline/check_study.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/check/labels.hpp"
#include "core/pipeline/board.hpp"

namespace agogic {

namespace {

/// A sequenced file is a score only beside live performances of its music.
bool is_score(const Library& library, int index) {
  const auto is_live = [&](int member) {
    return library.performance(member).sequence && !library.traits[member].quantised;
  };
  return library.traits[index].quantised &&
         std::ranges::any_of(library.pieces[library.piece_of[index]].members, is_live);
}

}  // namespace

CheckOptions check_options(const Settings& settings) {
  CheckOptions options = settings.trackers;
  options.tracking.tracker = {};
  return options;
}

CheckStudy study_check(Board& board, const Project& project, const Library& library) {
  const CheckOptions options = check_options(project.settings);
  const ResultKey options_key = key_of(options);
  CheckStudy study;
  for (int index = 0; index < std::ssize(library.keys); ++index) {
    study.rows.push_back(board.ask(key_of(library.keys[index], options_key),
                                   [&] { return CheckJob{library.performance(index), options}; }));
    study.finished += !study.rows.back().pending();
  }
  return study;
}

CheckReport report_of(const CheckStudy& study, const Library& library) {
  CheckReport report;
  for (int index = 0; index < std::ssize(study.rows); ++index) {
    const Outcome<CheckRow>& row = study.rows[index];
    if (!row.error.empty()) report.failures.push_back({library.performance(index).id, row.error});
    if (row) report.performances.push_back(index);
  }
  const auto scores = std::ranges::stable_partition(report.performances,
                                                    [&](int index) { return !is_score(library, index); });
  report.performed = report.performances.size() - scores.size();
  for (const int index : report.performances) report.rows.push_back(*study.rows[index]);
  const auto among_files = collection_faults(report.rows);
  for (std::size_t row = 0; row < report.rows.size(); ++row)
    std::ranges::copy(among_files[row], std::back_inserter(report.rows[row].faults));
  return report;
}

CheckSummary summary_of(const CheckReport& report, std::span<const std::string> labels, MeasureKind kind) {
  return summarise_check(std::span(report.rows).first(report.performed), labels.first(report.performed),
                         kind);
}

std::vector<std::string> groupings(const Library& library) {
  std::vector<std::string> names{"all", "top-folder", "folder", "piece", "name-start", "name-end"};
  std::ranges::copy(metadata_columns(library.collection), std::back_inserter(names));
  return names;
}

std::vector<std::string> group_labels(const CheckReport& report, const Library& library,
                                      const std::string& grouping) {
  if (std::ranges::count(groupings(library), grouping) == 0)
    throw InputError("There is no grouping or column of metadata called \"" + grouping + "\".");
  if (grouping == "all") return std::vector<std::string>(report.rows.size());
  if (grouping == "top-folder" || grouping == "folder")
    return labels_by_folder(report.rows, grouping == "folder" ? 0 : 1);
  if (grouping == "name-start" || grouping == "name-end")
    return labels_by_name_part(report.rows, grouping == "name-end" ? -1 : 0);
  const std::vector<std::string> metadata = metadata_values(library.collection, grouping);
  std::vector<std::string> labels;
  labels.reserve(report.rows.size());
  for (const int index : report.performances)
    labels.push_back(grouping == "piece" ? library.pieces[library.piece_of[index]].title : metadata[index]);
  return labels;
}

}  // namespace agogic
