// Pieces that more than one view shows.
#pragma once

#include <functional>

#include "app/state/session.hpp"
#include "app/ui/exhibits.hpp"
#include "app/ui/widgets.hpp"

namespace agogic::app {

/// Says why there is no result yet, or none at all. Returns whether there is one.
template <typename T>
bool ready(const Session& session, const Outcome<T>& outcome) {
  if (!outcome.error.empty()) ui::paragraph(outcome.error, ui::Tone::kFault);
  if (outcome.pending())
    ui::paragraph(session.stopped() ? "Stopped. Press Resume to go on." : "Working…", ui::Tone::kMuted);
  return static_cast<bool>(outcome);
}

/// A table that is too large to make in every frame. It is made again when `key` changes.
const Table& cached_table(const std::string& name, ResultKey key, const std::function<Table()>& make);

/// Lays out two panels side by side or, on a narrow page, one above the other.
struct Halves {
  explicit Halves(float left_share = 0.5F);
  void next() const;

  bool side_by_side;
  float left_width;
};

/// Drag moves `view`, and the wheel zooms it about the pointer, within `whole`. Call right after the figure.
void pan_and_zoom(const ui::Pointing& pointing, Range& view, Range whole, bool may_pan = true);

/// The same by buttons.
void zoom_buttons(Range& view, Range whole, const std::string& of_what);

/// The stretch of the selected performance that the piano roll shows. It follows the playhead.
Range& roll_view(Session& session);

/// Moves the view if it does not hold this time.
void reveal(Session& session, double seconds);

/// The playhead, or else the cursor, over a figure on the axis of time.
void draw_playhead(const Session& session, const Frame& frame);

/// The Tempo Variegation Map, with hover and click. A height of 0 fills the panel.
void show_map(Session& session, float height);

/// The times of the selected phrase in a row of the shown grid; nothing where it was not played.
std::optional<Range> phrase_seconds(const Session& session, int row);

/// Shows the selected phrase in the piano roll, and plays it.
void open_phrase(Session& session, int row);

/// The length of the phrases and the number of clusters.
void phrase_length_control(Session& session, PieceSettings& settings);
void cluster_count_control(PieceSettings& settings);

}  // namespace agogic::app
