#include "app/views/catalogue.hpp"

#include <set>

#include "app/figures/beat_figures.hpp"
#include "app/figures/check_figures.hpp"
#include "app/figures/model_figures.hpp"
#include "app/figures/timing_figures.hpp"
#include "app/views/shared.hpp"
#include "core/io/beat_writer.hpp"
#include "core/io/midi_writer.hpp"
#include "core/pipeline/piece_tables.hpp"
#include "core/project/project_file.hpp"

namespace agogic::app {
namespace {

struct Bundle {
  std::vector<File> files;

  void add(const Figure& figure, const std::string& ending = "") {
    files.push_back({"figures/" + ui::file_stem(figure.title + " " + ending) + ".svg",
                     to_svg(figure, ui::relative_width)});
  }
  void add(const Table& table) {
    const std::string stem = "tables/" + ui::file_stem(table.title);
    files.insert(files.end(), {ui::spreadsheet_file(stem, table), {stem + ".tex", to_latex(table)}});
  }
};

void add_performance(Bundle& bundle, Session& session) {
  const Performance& performance = session.results.selected();
  const PerformanceStudy& study = session.results.beats;
  const Range seconds = roll_view(session);
  bundle.add(piano_roll(performance, study, seconds, Underlay::kTempo));
  if (study.kalman) bundle.add(piano_roll(performance, study, seconds, Underlay::kTempogram), "tempogram");
  if (study.agents) bundle.add(piano_roll(performance, study, seconds, Underlay::kAgents), "agents");
  if (study.agents) bundle.add(interval_histogram(study.agents->induction));
  if (study.alignment)
    bundle.add(alignment_figure(session.results.library->performance(study.aligned_with), performance,
                                *study.alignment, seconds));
  if (study.annotated && performance.sequence) bundle.add(tracker_table(study));
}

void add_grid(Bundle& bundle, const Session& session) {
  const PieceStudy& study = session.results.study;
  const BeatGrid& grid = study.grid->grid;
  bundle.files.push_back(ui::spreadsheet_file("beat-grid", grid_table(grid)));
  bundle.add(overlaid_tempo(grid, study.grid->tempo,
                            study.timing ? study.timing->phrases : std::vector<Phrase>{}, -1,
                            {0, 1.0 * grid.columns.size()}));
  std::set<std::string> stems;
  for (const Performance& member : study.cast->members) {
    const int row = row_of(grid, member.id);
    if (row < 0) continue;
    std::string stem = ui::file_name(member.name);
    while (!stems.insert(ui::file_stem(stem)).second) stem += "_" + std::to_string(row + 1);
    const Beats beats = beats_of(grid, grid.rows[row]);
    for (const BeatFormatInfo& format : kBeatFormats)
      bundle.files.push_back({"beats/" + std::string(format.name) + "/" + stem + std::string(format.ending),
                              write_beats(beats, format.format)});
    if (member.sequence)
      bundle.files.push_back({"midi/" + stem + ".mid", write_midi(*member.sequence, beats)});
  }
}

void add_timing(Bundle& bundle, const BeatGrid& grid, const Timing& timing, RowOrder order) {
  for (const Figure& figure : {variegation_map(grid, timing, order), clusters_by_position(timing),
                               cluster_transitions(timing), similarity_matrix(grid, timing.similarity)})
    bundle.add(figure);
  if (!timing.selection.curve.empty())
    for (const Figure& figure : {count_selection(timing), information_criteria(timing)}) bundle.add(figure);
  for (const Table& table : {label_table(grid, timing), centroid_table(timing)}) bundle.add(table);
}

void add_models(Bundle& bundle, const PieceStudy& study) {
  for (const auto make : {headline_table, score_table, gap_table, one_performance_table, complexity_table})
    bundle.add(make(*study.comparison));
  bundle.add(model_intervals(*study.comparison));
  bundle.files.push_back(
      {"verdict.txt", study.grid->built.explanation + "\n" + study.comparison->verdict + "\n"});
  if (!study.curves) return;
  bundle.add(learning_figure(*study.curves));
  bundle.add(smoothness_table(*study.curves));
}

void add_check(Bundle& bundle, const Session& session) {
  const CheckReport& report = *session.results.check;
  const Viewing& viewing = session.viewing;
  const CheckSummary summary =
      summary_of(report, group_labels(report, *session.results.library, viewing.grouping), viewing.measure);
  for (const Table& table : {full_check_table(report, session.project().settings.trackers),
                             summary_table(summary, viewing.measure), level_table(summary),
                             difference_table(summary, viewing.measure)})
    bundle.add(table);
  bundle.add(score_against_difficulty(report, viewing.measure, viewing.against_deviation));
}

}  // namespace

Table tracker_table(const PerformanceStudy& study) {
  std::vector<std::pair<std::string, Measures>> estimates;
  const bool differs =
      study.working.origin == BeatOrigin::kCorrected || study.working.origin == BeatOrigin::kGrid;
  if (differs && study.working.lane)
    estimates.emplace_back(working_name(study), study.working.lane->measures);
  for (const auto& [tracker, lane] : study.tracked)
    if (lane) estimates.emplace_back(title_of(tracker), lane->measures);
  return measures_table(estimates);
}

std::vector<File> everything(Session& session) {
  const PieceStudy& study = session.results.study;
  Bundle bundle{{{"settings.json", write_settings(session.project().settings)}}};
  add_performance(bundle, session);
  if (study.grid && !study.grid->grid.columns.empty()) add_grid(bundle, session);
  if (study.timing) add_timing(bundle, study.grid->grid, *study.timing, session.viewing.row_order);
  if (study.comparison && !study.comparison->scores.empty()) add_models(bundle, study);
  if (session.results.check) add_check(bundle, session);
  return std::move(bundle.files);
}

}  // namespace agogic::app
