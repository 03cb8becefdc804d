// The data-set check.
#include <algorithm>
#include <set>

#include "app/browser.hpp"
#include "app/figures/check_figures.hpp"
#include "app/views/catalogue.hpp"
#include "app/views/tracker_settings.hpp"
#include "app/views/views.hpp"
#include "core/pipeline/board.hpp"

namespace agogic::app {
namespace {

void open_row(Session& session, std::size_t row) {
  const CheckReport& report = *session.results.check;
  const std::vector<Fault>& faults = report.rows[row].faults;
  const auto placed =
      std::ranges::find_if(faults, [](const Fault& fault) { return !is_missing(fault.seconds); });
  Viewing& viewing = session.viewing;
  session.select(report.performances[row]);
  viewing.view = View::kBeats;
  viewing.doubt = placed != faults.end() ? placed->message : faults.empty() ? "" : faults.front().message;
  viewing.cursor_seconds = placed != faults.end() ? placed->seconds : 0;
  viewing.seconds =
      placed != faults.end() ? std::optional(Range{placed->seconds - 5, placed->seconds + 5}) : std::nullopt;
}

void refit(Session& session, const std::string& group, const std::vector<std::string>& labels) {
  RefitJob job;
  std::vector<ResultKey> keys;
  for (std::size_t row = 0; row < labels.size(); ++row) {
    const int index = session.results.check->performances[row];
    if (labels[row] != group || row >= session.results.check->performed) continue;
    job.performances.push_back(session.results.library->performance(index));
    keys.push_back(session.results.library->keys[index]);
  }
  session.run([&session, job, key = key_of(keys)](Board& board) {
    const Outcome<KalmanFit> fit = board.ask(key, [&] { return job; });
    if (fit)
      session.change("refitting the Kalman tracker",
                     [&](Project& project) { project.settings.trackers.tracking.kalman = fit->parameters; });
    if (!fit.error.empty()) session.notify("The Kalman tracker was not refitted. " + fit.error);
    return !fit.pending();
  });
}

void refit_controls(Session& session, const std::vector<std::string>& labels) {
  static int chosen = 0;
  const std::set<std::string> distinct(labels.begin(), labels.end());
  const std::vector<std::string> groups(distinct.begin(), distinct.end());
  if (groups.empty()) return;
  std::vector<std::string> names = groups;
  if (names.front().empty()) names.front() = groups.size() == 1 ? "All" : "No group";
  chosen = std::min<int>(chosen, groups.size() - 1);
  ui::choice("Fit Kalman to", chosen, names,
             {"As in the paper: train on one group, and read the other groups’ scores as the test."});
  if (ui::button("Refit", {"Learn the Kalman tracker’s parameters from this group’s annotations, by EM.", "",
                           !session.has_errands()}))
    refit(session, groups[chosen], labels);
  if (!session.project().settings.trackers.tracking.kalman) return;
  if (ui::button("Use the shipped fit"))
    session.change("the Kalman tracker’s fit",
                   [](Project& project) { project.settings.trackers.tracking.kalman.reset(); });
  ui::status("Kalman is refitted: its scores on the files that it was fitted to are no test.",
             ui::Tone::kMuted);
}

void view_controls(Session& session) {
  Viewing& viewing = session.viewing;
  std::vector<std::string> measures;
  measures.reserve(kMeasureKindCount);
  for (int kind = 0; kind < kMeasureKindCount; ++kind)
    measures.push_back(column_of(static_cast<MeasureKind>(kind)).title);
  ui::choice("Measure", viewing.measure, measures, {column_of(viewing.measure).help});
  const std::vector<std::string> ways = groupings(*session.results.library);
  int way = (std::ranges::find(ways, viewing.grouping) - ways.begin()) % ways.size();
  ui::choice(
      "Group by", way, ways,
      {"A folder, the piece, the start or end of the file’s name, or a column of a dropped metadata table."});
  viewing.grouping = ways[way];
  tracker_settings(session);
}

}  // namespace

void draw_check(Session& session) {
  const Outcome<CheckReport>& report = session.results.check;
  Viewing& viewing = session.viewing;
  const CheckOptions& options = session.project().settings.trackers;
  static struct {
    ResultKey key = 0;
    std::vector<std::string> labels;
    CheckSummary summary;
  } grouped;
  {
    const ui::Panel panel("rows", 0, -1);
    {
      const ui::Row row;
      view_controls(session);
    }
    if (!ready(session, report)) return;
    if (const ResultKey key = key_of(report.key, viewing.grouping, viewing.measure); key != grouped.key) {
      grouped = {key, group_labels(*report, *session.results.library, viewing.grouping)};
      grouped.summary = summary_of(*report, grouped.labels, viewing.measure);
    }
    const std::size_t suspect =
        std::ranges::count_if(report->rows, [](const CheckRow& row) { return !row.faults.empty(); });
    {
      const ui::Row row;
      ui::paragraph("Checked " + std::to_string(report->rows.size()) + " of " +
                    count_of(session.results.library->keys.size(), "file") + "; " + std::to_string(suspect) +
                    " suspect.");
      if (ui::button("Save every measure", {"As CSV, with the faults in words."}))
        browser::download(ui::spreadsheet_file("data-set-check-full", full_check_table(*report, options)));
      ui::gap();
      refit_controls(session, grouped.labels);
    }
    for (const Problem& failure : report->failures)
      ui::paragraph(failure.path + ": " + failure.message, ui::Tone::kFault);
    const Table& rows =
        cached_table("check", grouped.key, [&] { return check_table(*report, options, viewing.measure); });
    if (const auto row = ui::show(rows, 17 * ui::em())) open_row(session, *row);
  }
  {
    const ui::Panel panel("summary", 0, -1);
    ui::show(cached_table("summary", grouped.key,
                          [&] { return summary_table(grouped.summary, viewing.measure); }));
    ui::paragraph(
        "The trackers were fitted on most of ASAP and POP909, so their scores on those files are no test.",
        ui::Tone::kMuted);
  }
  const Halves halves;
  {
    const ui::Panel panel("difficulty", halves.left_width, 23 * ui::em());
    ui::show(score_against_difficulty(*report, viewing.measure, viewing.against_deviation),
             -ImGui::GetFrameHeightWithSpacing());
    ui::checkbox("Against timing deviation", viewing.against_deviation,
                 {"The paper’s second measure of difficulty, in place of rhythmic complexity."});
  }
  halves.next();
  const ui::Panel panel("levels", 0, 23 * ui::em());
  ui::show(level_table(grouped.summary));
  ui::show(cached_table("differences", grouped.key,
                        [&] { return difference_table(grouped.summary, viewing.measure); }));
}

}  // namespace agogic::app
