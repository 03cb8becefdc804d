// The beat grid: where its beats come from, the alignment behind it, and its phrases.
#include <algorithm>
#include <cmath>

#include "app/figures/beat_figures.hpp"
#include "app/figures/timing_figures.hpp"
#include "app/views/phrase_controls.hpp"
#include "app/views/views.hpp"

namespace agogic::app {
namespace {

void evidence_controls(Session& session, PieceSettings& settings) {
  static constexpr const char* kNames[] = {"Their own annotations", "The score", "One performance",
                                           "Tracking"};
  const Cast& cast = *session.results.study.cast;
  const std::vector<GridEvidence>& available = cast.plan.available;
  std::vector<std::string> names;
  names.reserve(available.size());
  for (const GridEvidence evidence : available) names.emplace_back(kNames[static_cast<int>(evidence)]);
  int index = std::ranges::find(available, cast.plan.evidence) - available.begin();
  if (ui::choice("Beats from", index, names,
                 {"The best evidence among the files is used unless you choose another."}))
    settings.grid.evidence = available[index];
  ui::checkbox("Keep annotations", settings.grid.keep_own_beats,
               {"An annotated performance keeps its own beats in place of those carried to it."});

  const Performance& selected = session.results.selected();
  const int member = std::ranges::find(cast.members, selected.id, &Performance::id) - cast.members.begin();
  bool is_score = std::ranges::count(cast.plan.scores, member) > 0;
  if (ui::checkbox("This file is a score", is_score,
                   {"A score is recognised by its exact timing. It gives the bars and beats, and is not a "
                    "row of the map.",
                    "", selected.sequence != nullptr}))
    settings.grid.is_score[selected.id] = is_score;
}

void adjustment_buttons(GridAdjustment& adjustment) {
  if (ui::button("Halve", {"Keep every second beat of the whole grid.", "", adjustment.doublings > -3}))
    --adjustment.doublings;
  if (ui::button("Double", {"Put a beat between each two of the whole grid.", "", adjustment.doublings < 3}))
    ++adjustment.doublings;
  ui::checkbox("Off-beat", adjustment.off_beat, {"Move every beat half a beat later."});
  ui::stepper("Shift bars", adjustment.shift_beats, -12, 12, {"Move the bar lines by this many beats."});
  std::vector<std::string> metres{"As found"};
  for (int beats = 1; beats <= 12; ++beats) metres.push_back(std::to_string(beats));
  ui::choice("Beats a bar", adjustment.beats_per_bar, metres, {"Bar the whole grid anew."});
}

void draw_grid_panel(Session& session) {
  const ui::Panel panel("grid", 0, -1);
  const Outcome<GridJob::Result>& grid = session.results.shown.grid;
  PieceSettings settings = session.piece_settings();
  {
    const ui::Row row;
    evidence_controls(session, settings);
  }
  {
    const ui::Row row;
    adjustment_buttons(settings.adjustment);
  }
  session.change_piece("a change to the grid", settings);
  if (!ready(session, grid)) return;
  ui::status(grid->built.explanation);
  for (const GridNotice& notice : grid->built.set_aside)
    ui::paragraph(notice.name + " is set aside. " + notice.text, ui::Tone::kFault);
  for (const GridNotice& notice : grid->built.remarks)
    if (notice.id == session.results.selected().id)
      ui::paragraph(notice.name + ": " + notice.text, ui::Tone::kMuted);
}

void draw_curves(Session& session, float height) {
  const ShownTiming& shown = session.results.shown;
  if (!shown.grid || shown.grid->grid.columns.empty()) return;
  const ui::Panel panel("curves", 0, height);
  const BeatGrid& grid = shown.grid->grid;
  const Range whole{0, 1.0 * grid.columns.size()};
  Range& view =
      session.viewing.columns.emplace(session.viewing.columns.value_or(Range{0, std::min(whole.to, 200.0)}));
  {
    const ui::Row row;
    phrase_controls(session);
    ui::gap();
    zoom_buttons(view, whole, "tempo curves");
  }
  const std::vector<Phrase> phrases = shown.timing ? shown.timing->phrases : std::vector<Phrase>{};
  const ui::Pointing pointing = ui::show(
      overlaid_tempo(grid, shown.grid->tempo, phrases, row_of(grid, session.viewing.performance_id), view),
      -ImGui::GetFrameHeightWithSpacing());
  pan_and_zoom(pointing, view, whole, !drag_boundaries(session, pointing));
  const ui::Row row;
  boundary_controls(session);
}

void draw_links(Session& session, float height) {
  const PerformanceStudy& study = session.results.beats;
  if (study.aligned_with < 0) return;
  const ui::Panel panel("links", 0, height);
  if (!ready(session, study.alignment)) return;
  const Performance& performance = session.results.selected();
  Range& view = roll_view(session);
  const ui::Pointing pointing =
      ui::show(alignment_figure(session.results.library->performance(study.aligned_with), performance,
                                *study.alignment, view),
               -ImGui::GetFrameHeightWithSpacing());
  pan_and_zoom(pointing, view, extent_of(performance));
  draw_playhead(session, pointing.frame);
  const ui::Row row;
  zoom_buttons(view, extent_of(performance), "alignment");
  ui::paragraph(fixed(100 * study.alignment->quality, 1) + " % of this performance’s notes are linked.",
                ui::Tone::kMuted);
}

}  // namespace

void draw_alignment(Session& session) {
  draw_grid_panel(session);
  const float room = ImGui::GetContentRegionAvail().y;
  const float height = std::max(session.results.beats.aligned_with >= 0 ? 0.47F * room : room, 18 * ui::em());
  draw_curves(session, height);
  draw_links(session, std::max(ImGui::GetContentRegionAvail().y, 19 * ui::em()));
}

}  // namespace agogic::app
