// The beats, the map and the models at a glance.
#include <algorithm>

#include "app/figures/beat_figures.hpp"
#include "app/views/shared.hpp"
#include "app/views/views.hpp"
#include "core/pipeline/piece_tables.hpp"

namespace agogic::app {
namespace {

void draw_roll(Session& session, float height) {
  const ui::Panel panel("roll", 0, height);
  const Performance& performance = session.results.selected();
  Range& view = roll_view(session);
  const ui::Pointing pointing =
      ui::show(piano_roll(performance, session.results.beats, view, Underlay::kTempo));
  pan_and_zoom(pointing, view, extent_of(performance));
  draw_playhead(session, pointing.frame);
  if (pointing.clicked) session.listening.seek(session.viewing, pointing.x);
}

void draw_summary(Session& session) {
  const ShownTiming& shown = session.results.shown;
  if (!shown.comparison) ui::heading("Model scores");
  if (shown.timing.error.empty() && ready(session, shown.comparison)) {
    const ui::Dimmed dimmed(shown.models_stale);
    if (!shown.comparison->scores.empty()) ui::show(headline_table(*shown.comparison));
    ui::status(shown.comparison->verdict);
  }
  PieceSettings settings = session.piece_settings();
  ImGui::Separator();
  phrase_length_control(session, settings);
  cluster_count_control(settings);
  session.change_piece("a setting of the clusters", settings);
  if (!shown.grid) return;
  ui::paragraph(shown.grid->built.explanation, ui::Tone::kMuted);
  if (const std::size_t aside = shown.grid->built.set_aside.size(); aside > 0)
    ui::paragraph(count_of(aside, "performance") + " set aside: see Alignment.", ui::Tone::kFault);
  if (shown.timing)
    for (const std::string& note : shown.timing->notes) ui::paragraph(note, ui::Tone::kMuted);
}

}  // namespace

void draw_overview(Session& session) {
  const float em = ui::em();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const bool side_by_side = room.x > 41 * em;
  // A lone performance has little to show in a map.
  const bool alone = session.results.selected_piece().members.size() == 1;
  const float share = !session.results.selected().sequence ? 0.27F : alone ? 0.64F : 0.47F;
  draw_roll(session, std::max(share * room.y, (session.results.selected().sequence ? 17 : 11.5F) * em));
  const float height = std::max(ImGui::GetContentRegionAvail().y, 15 * em);
  {
    const ui::Panel panel("map", side_by_side ? -std::min(21 * em, 0.44F * room.x) : 0, height);
    show_map(session, 0);
  }
  if (side_by_side) ImGui::SameLine();
  const ui::Panel panel("summary", 0, side_by_side ? height : -1);
  draw_summary(session);
}

}  // namespace agogic::app
