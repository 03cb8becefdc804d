#include "app/views/phrase_controls.hpp"

#include <algorithm>
#include <cmath>

#include "app/ui/screen_canvas.hpp"

namespace agogic::app {
namespace {

constexpr float kGrabPixels = 6;
/// Two intervals are the least that has a shape.
constexpr int kShortestPhrase = 2;

/// The shown phrases as explicit boundaries.
PhraseOptions shown_boundaries(const Timing& timing) {
  PhraseOptions options{.groups = timing.used.phrases.groups};
  for (const Phrase& phrase : timing.phrases) options.boundaries.push_back(phrase.first);
  options.boundaries.push_back(timing.phrases.back().last);
  if (options.groups.size() != timing.phrases.size()) options.groups.clear();
  return options;
}

void set_phrases(Session& session, PhraseOptions phrases) {
  PieceSettings settings = session.piece_settings();
  settings.timing.phrases = std::move(phrases);
  settings.use_phrase_file = false;
  session.change_piece("a change to the phrases", settings);
}

void move_boundary(Session& session, PhraseOptions phrases, std::size_t index, int column) {
  std::vector<int>& boundaries = phrases.boundaries;
  const int earliest = index > 0 ? boundaries[index - 1] + kShortestPhrase : 0;
  const int latest = index + 1 < boundaries.size() ? boundaries[index + 1] - kShortestPhrase
                                                   : session.results.shown.grid->grid.columns.size() - 1;
  if (earliest > latest) return;
  boundaries[index] = std::clamp(column, earliest, latest);
  set_phrases(session, std::move(phrases));
}

void add_boundary(Session& session, PhraseOptions phrases, int column) {
  std::vector<int>& boundaries = phrases.boundaries;
  if (std::ranges::any_of(boundaries, [&](int other) { return std::abs(other - column) < kShortestPhrase; }))
    return;
  boundaries.insert(std::ranges::lower_bound(boundaries, column), column);
  phrases.groups.clear();
  set_phrases(session, std::move(phrases));
}

void remove_boundary(Session& session, PhraseOptions phrases, std::size_t index) {
  if (phrases.boundaries.size() <= 2) return;
  phrases.boundaries.erase(phrases.boundaries.begin() + index);
  phrases.groups.clear();
  set_phrases(session, std::move(phrases));
}

}  // namespace

void phrase_controls(Session& session) {
  const GridJob::Result& grid = *session.results.shown.grid;
  PieceSettings settings = session.piece_settings();
  phrase_length_control(session, settings);
  PhraseOptions& phrases = settings.timing.phrases;
  if (ui::stepper("Start after", phrases.start, 0, grid.grid.columns.size() - 1,
                  {"How many beats, such as an upbeat, come before the first phrase."})) {
    phrases = {.beats = phrases.beats, .start = phrases.start};
    settings.use_phrase_file = false;
  }
  if (const auto& suggestion = grid.suggestion) {
    const std::string label =
        "Suggested: " + std::to_string(suggestion->beats) + " after " + std::to_string(suggestion->start);
    if (ui::button(label, {"With this length and start, the performers slow down by " +
                           fixed(100 * suggestion->slowing, 0) + " % at the ends of phrases."})) {
      phrases = {.beats = suggestion->beats, .start = suggestion->start};
      settings.use_phrase_file = false;
    }
  }
  const bool has_file = !session.results.library->collection.phrase_starts.empty();
  if (ui::button(
          has_file ? "As in the file" : "Four bars",
          {"Back to the default phrases.", "", phrases != PhraseOptions{} || !settings.use_phrase_file})) {
    phrases = {};
    settings.use_phrase_file = true;
  }
  session.change_piece("a change to the phrases", settings);
}

void boundary_controls(Session& session) {
  const ShownTiming& shown = session.results.shown;
  if (!ready(session, shown.timing)) return;
  const ui::Dimmed dimmed(shown.timing_stale);
  const PhraseOptions phrases = shown_boundaries(*shown.timing);
  int number = session.viewing.phrase + 1;
  ui::stepper("Phrase", number, 1, shown.timing->phrases.size());
  const int index = session.viewing.phrase = number - 1;
  const int end = phrases.boundaries[index + 1];
  if (int column = end; ui::stepper("ends after beat", column, 0, shown.grid->grid.columns.size() - 1))
    move_boundary(session, phrases, index + 1, column);
  if (ui::button("Split", {"Cut this phrase in two."}))
    add_boundary(session, phrases, (phrases.boundaries[index] + end) / 2);
  if (ui::button("Join", {"Join this phrase to the next.", "", number < std::ssize(shown.timing->phrases)}))
    remove_boundary(session, phrases, index + 1);
  ui::paragraph("Or drag a boundary; double-click to add or remove one.", ui::Tone::kMuted);
}

bool drag_boundaries(Session& session, const ui::Pointing& pointing) {
  static std::optional<std::size_t> held;
  const ShownTiming& shown = session.results.shown;
  const Frame& frame = pointing.frame;
  if (!shown.timing || shown.timing_stale || frame.box.width() <= 0) return false;
  const PhraseOptions phrases = shown_boundaries(*shown.timing);
  const auto found = std::ranges::find_if(phrases.boundaries, [&](int column) {
    return std::abs(frame.x_pixel(column) - ImGui::GetMousePos().x) < kGrabPixels;
  });
  std::optional<std::size_t> near;
  if (pointing.hovered && found != phrases.boundaries.end()) near = found - phrases.boundaries.begin();
  if (ImGui::IsItemActivated()) held = near;
  if (held >= phrases.boundaries.size()) held.reset();
  if (near || held) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  const int column = std::lround(std::clamp<double>(pointing.x, 0, shown.grid->grid.columns.size() - 1));

  if (pointing.hovered && ImGui::IsMouseDoubleClicked(0)) {
    near ? remove_boundary(session, phrases, *near) : add_boundary(session, phrases, column);
    held.reset();
  } else if (held && ImGui::IsMouseReleased(0) && !pointing.clicked) {
    move_boundary(session, phrases, *held, column);
  } else if (held) {
    ui::ScreenCanvas().fill(
        {frame.x_pixel(column) - 1, frame.box.top, frame.x_pixel(column) + 1, frame.box.bottom},
        ui::theme().series[2]);
  }
  if (!ImGui::IsItemActive()) held.reset();
  return held.has_value();
}

}  // namespace agogic::app
