#include "app/views/shared.hpp"

#include <algorithm>
#include <cmath>

#include <imgui_internal.h>

#include "app/figures/timing_figures.hpp"
#include "app/state/corrections.hpp"
#include "app/ui/screen_canvas.hpp"

namespace agogic::app {
namespace {

constexpr double kNarrowestView = 0.5;  // Seconds, or beats.
constexpr double kOpeningSeconds = 20;

void keep_within(Range& view, Range whole) {
  const double span = std::clamp(view.span(), std::min(kNarrowestView, whole.span()), whole.span());
  view.from = std::max(std::min(view.from, whole.to - span), whole.from);
  view.to = view.from + span;
}

void zoom(Range& view, double about, double factor) {
  factor = std::max(factor, kNarrowestView / view.span());
  view = {about + (view.from - about) * factor, about + (view.to - about) * factor};
}

void shift(Range& view, double by) { view = {view.from + by, view.to + by}; }

void show_phrase_tooltip(const BeatGrid& grid, const Timing& timing, MapCell cell) {
  if (!ImGui::BeginTooltip()) return;
  const int label = timing.labels[cell.row][cell.phrase];
  const PhraseCell& phrase = timing.cells[cell.row][cell.phrase];
  std::string text = grid.rows[cell.row].name + ", phrase " + std::to_string(cell.phrase + 1) + " (from " +
                     place_of(grid.columns[timing.phrases[cell.phrase].first]) + ")\n";
  text += label == kNoCluster ? "Not played."
                              : "Cluster " + std::to_string(label + 1) + ", with probability " +
                                    fixed(phrase.posterior[label], 2) + ". Click to hear it.";
  ImGui::TextUnformatted((text + (phrase.doubtful ? "\nIts beats are doubtful." : "")).c_str());
  if (label != kNoCluster) ui::show_bare(phrase_against_cluster(timing, cell), 19 * ui::em(), 12 * ui::em());
  ImGui::EndTooltip();
}

}  // namespace

const Table& cached_table(const std::string& name, ResultKey key, const std::function<Table()>& make) {
  static std::map<std::string, std::pair<ResultKey, Table>> tables;
  auto& cached = tables[name];
  if (cached.first != key) cached = {key, make()};
  return cached.second;
}

Halves::Halves(float left_share)
    : side_by_side(ImGui::GetContentRegionAvail().x > 48 * ui::em()),
      left_width(side_by_side
                     ? left_share * (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x)
                     : 0) {}

void Halves::next() const {
  if (side_by_side) ImGui::SameLine();
}

void pan_and_zoom(const ui::Pointing& pointing, Range& view, Range whole, bool may_pan) {
  const ImGuiIO& io = ImGui::GetIO();
  if (pointing.hovered) {
    ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
    ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelX);
    if (io.MouseWheel != 0) zoom(view, pointing.x, std::exp(-0.25 * io.MouseWheel));
    shift(view, -0.1 * io.MouseWheelH * view.span());
  }
  if (may_pan && ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 3))
    shift(view, -io.MouseDelta.x / pointing.frame.box.width() * view.span());
  keep_within(view, whole);
}

void zoom_buttons(Range& view, Range whole, const std::string& of_what) {
  const auto pressed = [&](const char* label, const std::string& action) {
    return ui::button(label, {.help = action + ".", .name = action + ": " + of_what});
  };
  if (pressed("←", "Show earlier")) shift(view, -view.span() / 2);
  if (pressed("→", "Show later")) shift(view, view.span() / 2);
  if (pressed("+", "Zoom in")) zoom(view, view.centre(), 0.5);
  if (pressed("−", "Zoom out")) zoom(view, view.centre(), 2);
  if (pressed("Whole", "Show the whole")) view = whole;
  keep_within(view, whole);
}

Range& roll_view(Session& session) {
  std::optional<Range>& view = session.viewing.seconds;
  const Performance& performance = session.results.selected();
  if (!view) {
    const auto& sequence = performance.sequence;
    const double first = sequence && !sequence->notes.empty() ? sequence->notes.front().onset_seconds
                         : performance.annotated.empty()      ? 0
                                                              : performance.annotated.front().seconds;
    view = {first - 1, first - 1 + kOpeningSeconds};
    keep_within(*view, extent_of(performance));
  }
  if (const double heard = session.listening.playhead();
      !is_missing(heard) && !view->contains(heard) && !ImGui::IsMouseDown(0))
    shift(*view, heard - 0.05 * view->span() - view->from);
  return *view;
}

void reveal(Session& session, double seconds) {
  Range& view = roll_view(session);
  if (!view.contains(seconds)) shift(view, seconds - 0.3 * view.span() - view.from);
}

void draw_playhead(const Session& session, const Frame& frame) {
  const double heard = session.listening.playhead();
  const double seconds = is_missing(heard) ? session.viewing.cursor_seconds : heard;
  if (frame.box.width() <= 0 || !frame.x.contains(seconds) || seconds == 0) return;
  ui::ScreenCanvas canvas;
  const float x = frame.x_pixel(seconds);
  canvas.fill({x - 1, frame.box.top, x + 1, frame.box.bottom}, canvas.theme.series[3]);
  if (is_missing(heard) && selected_beat(session))
    canvas.fill({x - 5, frame.box.top, x + 5, frame.box.bottom}, canvas.theme.series[3].faded(0.25F));
}

std::optional<Range> phrase_seconds(const Session& session, int row) {
  const ShownTiming& shown = session.results.shown;
  const Phrase& phrase = shown.timing->phrases[session.viewing.phrase];
  std::vector<double> seconds(shown.grid->grid.rows[row].seconds.begin() + phrase.first,
                              shown.grid->grid.rows[row].seconds.begin() + phrase.last + 1);
  std::erase_if(seconds, is_missing);
  if (seconds.size() < 2) return std::nullopt;
  return Range{seconds.front(), seconds.back()};
}

void open_phrase(Session& session, int row) {
  const int performance = session.results.library->find(session.results.shown.grid->grid.rows[row].id);
  if (performance < 0) return;
  session.select(performance);
  const std::optional<Range> seconds = phrase_seconds(session, row);
  if (!seconds) return;
  session.viewing.seconds = Range{seconds->from - 0.1 * seconds->span(), seconds->to + 0.1 * seconds->span()};
  session.viewing.cursor_seconds = seconds->from;
  session.listening.play_passage(*seconds);
}

void show_map(Session& session, float height) {
  const ShownTiming& shown = session.results.shown;
  if (!shown.timing) ui::heading("Tempo Variegation Map");
  if (!ready(session, shown.timing)) return;
  const ui::Dimmed dimmed(shown.timing_stale);
  const BeatGrid& grid = shown.grid->grid;
  const Timing& timing = *shown.timing;
  Viewing& viewing = session.viewing;
  const ui::Pointing pointing = ui::show(variegation_map(grid, timing, viewing.row_order), height);
  if (pointing.frame.box.width() <= 0) return;

  const std::vector<int> order = row_order(grid, timing, viewing.row_order);
  if (const auto row = std::ranges::find(order, row_of(grid, viewing.performance_id)); row != order.end()) {
    const Point from = pointing.frame.pixel(viewing.phrase, row - order.begin());
    const Point to = pointing.frame.pixel(viewing.phrase + 1, row - order.begin() + 1);
    ui::ScreenCanvas().outline({from.x - 2, from.y - 2, to.x + 1, to.y + 1}, ui::theme().text, 2);
  }
  if (!pointing.hovered) return;
  const MapCell cell{order[std::clamp<int>(pointing.y, 0, order.size() - 1)],
                     std::clamp<int>(pointing.x, 0, timing.phrases.size() - 1)};
  show_phrase_tooltip(grid, timing, cell);
  if (!pointing.clicked) return;
  viewing.phrase = cell.phrase;
  open_phrase(session, cell.row);
}

void phrase_length_control(Session& session, PieceSettings& settings) {
  const Outcome<Timing>& timing = session.results.shown.timing;
  PhraseOptions& phrases = settings.timing.phrases;
  int beats = phrases.beats > 0 ? phrases.beats : timing ? timing->phrase_beats : 12;
  if (!ui::stepper("Phrase beats", beats, 2, 128,
                   {"The length of a phrase. It is four bars unless you change it."}))
    return;
  phrases = {.beats = beats, .start = phrases.start};
  settings.use_phrase_file = false;
}

void cluster_count_control(PieceSettings& settings) {
  std::vector<std::string> counts{"Best"};
  for (int count = 1; count <= std::clamp(settings.timing.clusters, 16, 64); ++count)
    counts.push_back(std::to_string(count));
  ui::choice("Clusters", settings.timing.clusters, counts,
             {.help = "How many tempo shapes to find. “Best” is the fewest that predict unseen performances "
                      "as well as any.",
              .name = "Number of clusters"});
}

}  // namespace agogic::app
