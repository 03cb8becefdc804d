// The trackers side by side, how they work, and the correcting of beats.
#include <algorithm>

#include "app/figures/beat_figures.hpp"
#include "app/state/corrections.hpp"
#include "app/views/catalogue.hpp"
#include "app/views/correcting.hpp"
#include "app/views/tracker_settings.hpp"
#include "app/views/views.hpp"

namespace agogic::app {
namespace {

void draw_roll(Session& session, float height) {
  static float foot_height = 0;
  const ui::Panel panel("roll", 0, height);
  const Performance& performance = session.results.selected();
  Range& view = roll_view(session);
  {
    const ui::Row row;
    correction_buttons(session);
  }
  const ui::Pointing pointing =
      ui::show(piano_roll(performance, session.results.beats, view, session.viewing.underlay), -foot_height);
  pan_and_zoom(pointing, view, extent_of(performance), !correct_by_pointer(session, pointing));
  draw_playhead(session, pointing.frame);
  const ui::Measured measured(foot_height);
  const ui::Row row;
  zoom_buttons(view, extent_of(performance), "piano roll");
  if (performance.sequence)
    ui::choice("Below", session.viewing.underlay, {"Tempo", "Agents", "Tempogram"},
               {"Under the notes: the tempo, the agents that competed, or the pulse that the Kalman tracker "
                "follows."});
  ui::gap();
  ui::status(selection_text(session), ui::Tone::kMuted);
}

void adopt_buttons(Session& session) {
  const PerformanceStudy& study = session.results.beats;
  const auto offer = [&](const std::string& label, const std::string& help, const Beats& beats) {
    if (ui::button(label, {help}))
      session.change("taking other beats",
                     [&](Project& project) { project.corrections[session.results.selected().id] = {beats}; });
  };
  ui::paragraph("Take as the beats:", ui::Tone::kMuted);
  for (const auto& [tracker, lane] : study.tracked)
    if (lane)
      offer(title_of(tracker), "Use this tracker’s beats for this performance, and correct them from there.",
            lane->beats);
  if (!study.levels) return;
  for (const OtherLevel& level : study.levels->other_levels)
    offer("Learned, " + level.name + " (" + fixed(100 * level.plausibility, 0) + " %)",
          "Another metrical level, with how plausible the learned tracker finds it.", level.beats);
  if (study.levels->used_own_tempo_map)
    ui::paragraph("This file is sequenced, so the learned tracker takes its own tempo map.",
                  ui::Tone::kMuted);
}

void draw_trackers(Session& session) {
  const ui::Panel panel("trackers", 0, -1);
  const PerformanceStudy& study = session.results.beats;
  {
    const ui::Row row;
    Tracker tracker = study.shown;
    if (ui::choice("Tracker", tracker, {"Learned", "Agents", "Kalman"},
                   {"The one shown over the notes, and used where there is no score or annotation. Learned "
                    "is a small network; the other two are the paper’s."}))
      session.change("the choice of tracker",
                     [&](Project& project) { project.settings.trackers.tracking.tracker = tracker; });
    tracker_settings(session);
  }
  {
    const ui::Row row;
    adopt_buttons(session);
  }
  for (const auto& [tracker, lane] : study.tracked)
    if (!lane.error.empty()) ui::paragraph(title_of(tracker) + ": " + lane.error, ui::Tone::kFault);
  if (study.annotated) {
    ui::show(tracker_table(study));
  } else {
    ui::paragraph("Drop an annotation with the same name as this file to score the trackers.",
                  ui::Tone::kMuted);
  }
}

}  // namespace

void draw_beats(Session& session) {
  const bool has_notes = session.results.selected().sequence != nullptr;
  const float below = !has_notes ? 0 : session.results.beats.annotated ? 12.6F : 6.4F;
  draw_roll(session, std::max(ImGui::GetContentRegionAvail().y - below * ui::em(), 24 * ui::em()));
  if (!has_notes) return;
  draw_trackers(session);
  if (session.viewing.underlay != Underlay::kAgents) return;
  const ui::Panel panel("histogram", 0, 16 * ui::em());
  if (ready(session, session.results.beats.agents))
    ui::show(interval_histogram(session.results.beats.agents->induction));
}

}  // namespace agogic::app
