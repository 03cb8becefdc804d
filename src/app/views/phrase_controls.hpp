// The controls that cut the grid into phrases.
#pragma once

#include "app/views/shared.hpp"

namespace agogic::app {

/// Length, start and the suggestion, for a Row.
void phrase_controls(Session& session);

/// Moving, adding and removing single boundaries by buttons, for a Row.
void boundary_controls(Session& session);

/// The same by pointer in the tempo curves, which must be ImGui's last item. Returns whether a boundary has
/// the pointer.
bool drag_boundaries(Session& session, const ui::Pointing& pointing);

}  // namespace agogic::app
