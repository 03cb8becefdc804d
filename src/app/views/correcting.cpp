#include "app/views/correcting.hpp"

#include <algorithm>
#include <cmath>

#include "app/state/corrections.hpp"
#include "app/ui/screen_canvas.hpp"

namespace agogic::app {
namespace {

constexpr float kGrabPixels = 6;
constexpr float kSnapPixels = 10;
/// The first beats of a passage are easier to judge with some of what leads up to them.
constexpr double kRunUpSeconds = 1.5;

void put_cursor(Session& session, double seconds) {
  session.viewing.doubt.clear();
  session.listening.seek(session.viewing, seconds);
  reveal(session, seconds);
}

void navigation_buttons(Session& session) {
  const Beats& beats = working_beats(session);
  const double cursor = session.viewing.cursor_seconds;
  const auto before = std::ranges::lower_bound(beats, cursor, {}, &Beat::seconds);
  const auto after = std::ranges::upper_bound(beats, cursor, {}, &Beat::seconds);
  if (ui::button("Previous beat",
                 {"Select the beat before the cursor.", "ArrowLeft", before != beats.begin()}))
    put_cursor(session, (before - 1)->seconds);
  if (ui::button("Next beat", {"Select the beat after the cursor.", "ArrowRight", after != beats.end()}))
    put_cursor(session, after->seconds);

  const std::vector<DoubtfulPlace>& doubts = *session.results.beats.doubts;
  if (!ui::button(
          "Next doubt",
          {"Go to the next place where the beats are uncertain, suspect, or disputed by the trackers.", "N",
           !doubts.empty()}))
    return;
  const auto later = std::ranges::upper_bound(doubts, cursor, {}, &DoubtfulPlace::from_seconds);
  const DoubtfulPlace& doubt = later == doubts.end() ? doubts.front() : *later;
  put_cursor(session, doubt.from_seconds);
  if (session.listening.playing()) session.listening.play_from(doubt.from_seconds - kRunUpSeconds);
  session.viewing.doubt = doubt.reason;
}

void beat_buttons(Session& session) {
  const Beats& beats = working_beats(session);
  const std::optional<std::size_t> index = selected_beat(session);
  const bool selected = index.has_value();
  const double cursor = session.viewing.cursor_seconds;
  const auto nudge = [&](bool later) {
    const double seconds = neighbouring_onset(session.results.selected().sequence.get(), cursor, later);
    correct(session, "moving a beat",
            [&](Correction& correction) { return move_beat(correction, *index, seconds); });
  };
  if (ui::button("Earlier", {"Move the selected beat to the onset before it.", "Shift+ArrowLeft", selected}))
    nudge(false);
  if (ui::button("Later", {"Move the selected beat to the onset after it.", "Shift+ArrowRight", selected}))
    nudge(true);
  if (ui::button("Add", {"Add a beat at the cursor, or halfway from the selected beat to the next.", "A"})) {
    const double wanted =
        selected && *index + 1 < beats.size() ? (cursor + beats[*index + 1].seconds) / 2 : cursor;
    correct(session, "adding a beat", [&](Correction& correction) {
      return add_beat(correction, snapped(session, wanted, kHitWindowSeconds));
    });
  }
  if (ui::button("Delete", {"Delete the selected beat.", "Delete", selected})) {
    correct(session, "deleting a beat", [&](Correction& correction) {
      delete_beat(correction, *index);
      return *index < correction.beats.size() ? index : std::nullopt;
    });
  }
  if (ui::button("Downbeat", {"Start a bar at the selected beat; the later bars follow.", "D", selected})) {
    correct(session, "setting a downbeat", [&](Correction& correction) {
      set_downbeat(correction, *index);
      return index;
    });
  }
  if (ui::button("Tap", {"While the music plays, tap the beats. They replace those that are there.", "T",
                         session.listening.playing()}))
    tap(session);
}

void performance_buttons(Session& session) {
  const Performance& performance = session.results.selected();
  const auto& corrections = session.project().corrections;
  const bool corrected = corrections.contains(performance.id);
  const bool has_fixed = corrected && !corrections.at(performance.id).fixed_seconds.empty();
  if (ui::button("Re-track", {"Track again around the beats that you have placed.", "R",
                              has_fixed && performance.sequence}))
    retrack(session);
  const bool has_others = performance.sequence && session.results.selected_piece().members.size() > 1;
  if (ui::button("Carry to all",
                 {"Give every performance of the piece these beats and bars, through the alignment of their "
                  "notes, in place of their own annotations and corrections.",
                  "", has_others}))
    carry_to_all(session);
  if (ui::button("Discard", {"Forget your corrections to this performance.", "", corrected}))
    session.change("discarding corrections",
                   [&](Project& project) { project.corrections.erase(performance.id); });
}

std::optional<std::size_t> beat_near(const Beats& beats, const Frame& frame, float x) {
  const auto distance = [&](const Beat& beat) { return std::abs(frame.x_pixel(beat.seconds) - x); };
  const auto nearest = std::ranges::min_element(beats, {}, distance);
  if (nearest == beats.end() || distance(*nearest) > kGrabPixels) return std::nullopt;
  // Where beats crowd together, every drag would catch one.
  const auto crowds = [&](const Beat& beat) { return distance(beat) < 3 * kGrabPixels; };
  return std::ranges::count_if(beats, crowds) > 2 ? std::nullopt
                                                  : std::optional<std::size_t>(nearest - beats.begin());
}

void draw_fixed_marks(const Session& session, const Frame& frame) {
  const auto found = session.project().corrections.find(session.results.selected().id);
  if (found == session.project().corrections.end()) return;
  ui::ScreenCanvas canvas;
  for (const double seconds : found->second.fixed_seconds)
    if (frame.x.contains(seconds))
      canvas.dot({frame.x_pixel(seconds), frame.box.top + canvas.em / 2}, 4, canvas.theme.series[3]);
}

}  // namespace

void correction_buttons(Session& session) {
  const ui::Dimmed dimmed(!session.results.beats.working.lane);
  navigation_buttons(session);
  ui::gap();
  beat_buttons(session);
  ui::gap();
  performance_buttons(session);
}

bool correct_by_pointer(Session& session, const ui::Pointing& pointing) {
  static std::optional<std::size_t> held;
  const Frame& frame = pointing.frame;
  if (frame.box.width() <= 0 || !session.results.beats.working.lane) return false;
  draw_fixed_marks(session, frame);
  const Beats& beats = working_beats(session);
  const auto near = pointing.hovered ? beat_near(beats, frame, ImGui::GetMousePos().x) : std::nullopt;
  if (ImGui::IsItemActivated()) held = near;
  if (held >= beats.size()) held.reset();
  if (near || held) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  const auto target = [&] {
    return ImGui::GetIO().KeyShift
               ? pointing.x
               : snapped(session, pointing.x, kSnapPixels / frame.box.width() * frame.x.span());
  };

  if (pointing.hovered && !near && ImGui::IsMouseDoubleClicked(0)) {
    correct(session, "adding a beat", [&](Correction& correction) { return add_beat(correction, target()); });
  } else if (pointing.clicked) {
    put_cursor(session, near ? beats[*near].seconds : pointing.x);
  } else if (held && ImGui::IsMouseReleased(0)) {
    correct(session, "moving a beat",
            [&](Correction& correction) { return move_beat(correction, *held, target()); });
  } else if (held && ImGui::IsMouseDragging(0, 3)) {
    const float x = frame.x_pixel(target());
    ui::ScreenCanvas().fill({x - 1, frame.box.top, x + 1, frame.box.bottom}, ui::theme().series[3]);
  }
  if (!ImGui::IsItemActive()) held.reset();
  return held.has_value();
}

std::string selection_text(const Session& session) {
  const std::optional<std::size_t> index = selected_beat(session);
  const std::string& doubt = session.viewing.doubt;
  if (!index)
    return !doubt.empty() ? doubt
                          : "Click a beat to select it; drag it to move it (hold Shift not to snap); "
                            "double-click to add one.";
  const Beats& beats = working_beats(session);
  const Beat& beat = beats[*index];
  return "Beat " + std::to_string(*index + 1) + " of " + std::to_string(beats.size()) + " at " +
         fixed(beat.seconds, 3) + " s" +
         (beat.position > 0 ? ", beat " + std::to_string(beat.position) + " of its bar" : "") +
         (beat.confidence < 1 ? ", confidence " + fixed(beat.confidence, 2) : "") + ". " + doubt;
}

}  // namespace agogic::app
