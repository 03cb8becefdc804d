// The controls for correcting beats.
#pragma once

#include "app/views/shared.hpp"

namespace agogic::app {

/// Buttons, each with its key, for a Row.
void correction_buttons(Session& session);

/// Dragging, selecting and adding beats in the piano roll, which must be ImGui's last item. Returns whether a
/// beat has the pointer, so that the roll must not pan.
bool correct_by_pointer(Session& session, const ui::Pointing& pointing);

/// The selected beat in words, or how to select one.
std::string selection_text(const Session& session);

}  // namespace agogic::app
