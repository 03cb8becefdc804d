// The bar at the bottom: listening, and the progress of the analysis.
#include <algorithm>

#include "app/views/shared.hpp"
#include "app/views/views.hpp"

namespace agogic::app {
namespace {

void draw_transport(Session& session) {
  Viewing& viewing = session.viewing;
  Listening& listening = session.listening;
  const bool playing = listening.playing();
  if (ui::button(playing ? "Stop" : "Play",
                 {"Hear the selected performance from the cursor.", "Space", true, true, "Play or stop"})) {
    playing ? listening.stop(viewing) : listening.play_from(viewing.cursor_seconds);
  }
  if (ui::button("To start", {"Put the cursor at the beginning.", "Home"})) {
    listening.seek(viewing, 0);
    viewing.seconds.reset();
  }
  ui::checkbox("Loop", viewing.loop,
               {"Repeat the phrase that is playing, or else what the piano roll shows.", "L"});
  ui::gap();
  constexpr double kSpeeds[] = {1, 0.75, 0.5, 0.25};
  int speed = std::ranges::find(kSpeeds, viewing.speed) - kSpeeds;
  if (ui::choice("Speed", speed, {"100 %", "75 %", "50 %", "25 %"}, {"Slower playback keeps the pitch."}))
    viewing.speed = kSpeeds[speed];
  ui::choice("Clicks", viewing.clicks, {"Top lane", "Tracker", "None"},
             {"Which beats you hear. The top lane of the piano roll has the beats that the analysis uses."});
  const double heard = listening.playhead();
  ImGui::SameLine();
  ImGui::TextDisabled("%s", clock_time(is_missing(heard) ? viewing.cursor_seconds : heard).c_str());
  ui::gap();
}

void draw_progress(Session& session) {
  const bool loading = session.files_to_load > 0;
  if (session.stopped() && !loading) {
    ui::status("Stopped.", ui::Tone::kMuted);
    if (ui::button("Resume")) session.resume();
  } else if (loading || session.workload().waiting > 0) {
    const bool refining = session.results.study.provisional;
    ui::push_right(30 * ui::em());
    if (ui::button("Cancel", {"Stop the analysis. Your files and corrections stay.", "Escape"}))
      session.cancel();
    ImGui::SameLine();
    ImGui::ProgressBar(loading ? 1.0 * session.files_loaded / session.files_to_load : session.share_done(),
                       {7 * ui::em(), 0}, "");
    ui::status(loading    ? "Loading files…"
               : refining ? "A first result is shown; refining it…"
                          : session.workload().activity + "…",
               ui::Tone::kMuted);
  } else {
    ui::push_right(3 * ui::em());
    ui::status(session.results.has_performances() ? "Ready." : "", ui::Tone::kMuted);
  }
}

}  // namespace

void draw_status_bar(Session& session) {
  const ui::Row row;
  if (session.results.has_performances()) draw_transport(session);
  draw_progress(session);
}

}  // namespace agogic::app
