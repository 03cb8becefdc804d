#include "app/state/corrections.hpp"

#include <algorithm>

namespace agogic::app {

namespace {

/// A tap is seldom further than this from the onset that was meant.
constexpr double kTapReachSeconds = 0.09;

/// Where one performance gives the grid its beats, correcting another must not change which.
void pin_reference(const Session& session, Project& project) {
  const Cast& cast = *session.results.study.cast;
  PieceSettings settings = session.piece_settings();
  if (cast.plan.evidence == GridEvidence::kOnePerformance)
    settings.grid.reference_id = cast.members[cast.plan.reference].id;
  set_piece_settings(project.settings, *session.results.library, session.results.piece, settings);
}

}  // namespace

const Beats& working_beats(const Session& session) {
  static const Beats kNone;
  const Outcome<Lane>& lane = session.results.beats.working.lane;
  return lane ? lane->beats : kNone;
}

std::optional<std::size_t> selected_beat(const Session& session) {
  const Beats& beats = working_beats(session);
  const auto beat = std::ranges::lower_bound(beats, session.viewing.cursor_seconds, {}, &Beat::seconds);
  if (beat == beats.end() || beat->seconds != session.viewing.cursor_seconds) return std::nullopt;
  return beat - beats.begin();
}

void correct(Session& session, const std::string& label,
             const std::function<std::optional<std::size_t>(Correction&)>& edit) {
  session.change(label, [&](Project& project) {
    Correction& correction = project.corrections[session.results.selected().id];
    correction.beats = working_beats(session);
    pin_reference(session, project);
    if (const auto index = edit(correction))
      session.viewing.cursor_seconds = correction.beats[*index].seconds;
  });
}

double snapped(const Session& session, double seconds, double reach_seconds) {
  const auto& sequence = session.results.selected().sequence;
  return sequence ? snap_to_onset(*sequence, seconds, reach_seconds) : seconds;
}

void tap(Session& session) {
  const double heard = session.listening.playhead();
  if (is_missing(heard)) return;
  const double seconds = snapped(session, heard, kTapReachSeconds);
  const auto previous = std::exchange(session.listening.last_tap_seconds, seconds);
  correct(session, "tapping a beat",
          [&](Correction& correction) { return tap_beat(correction, seconds, previous); });
}

void retrack(Session& session) {
  const Performance& performance = session.results.selected();
  const Correction asked = session.project().corrections.at(performance.id);
  TrackOptions options =
      track_options_for(performance, session.results.beats.shown, session.project().settings.trackers);
  options.start.reset();
  options.fixed = fixed_beats(asked);
  session.run([&session, id = performance.id, asked, options](Board& board) {
    const int index = session.results.library ? session.results.library->find(id) : -1;
    const auto now = session.project().corrections.find(id);
    if (index < 0 || now == session.project().corrections.end() || now->second != asked)
      return true;  // Overtaken by an edit.
    const Outcome<Beats> beats = ask_tracking(board, *session.results.library, index, options);
    if (beats)
      session.change("re-tracking", [&](Project& project) { project.corrections[id].beats = *beats; });
    if (!beats.error.empty()) session.notify("Re-tracking failed. " + beats.error);
    return !beats.pending();
  });
}

void carry_to_all(Session& session) {
  const std::string& id = session.results.selected().id;
  PieceSettings settings = session.piece_settings();
  settings.grid.reference_id = id;
  settings.grid.evidence = GridEvidence::kOnePerformance;
  settings.grid.keep_own_beats = false;
  session.change("carrying the beats to all", [&](Project& project) {
    for (const Performance& member : session.results.study.cast->members)
      if (member.id != id && member.sequence) project.corrections.erase(member.id);
    if (session.results.beats.working.origin != BeatOrigin::kAnnotated)
      project.corrections[id].beats = working_beats(session);
    set_piece_settings(project.settings, *session.results.library, session.results.piece, settings);
  });
}

}  // namespace agogic::app
