// The user's changes to the selected performance's beats. Each is one step of the history.
#pragma once

#include "app/state/session.hpp"
#include "core/project/correcting.hpp"

namespace agogic::app {

/// The selected performance's working beats; none while they are awaited.
const Beats& working_beats(const Session& session);

/// The index of the working beat under the cursor.
std::optional<std::size_t> selected_beat(const Session& session);

/// The first correction starts from the working beats. `edit` returns the beat to select, if there is one.
void correct(Session& session, const std::string& label,
             const std::function<std::optional<std::size_t>(Correction&)>& edit);

/// Snaps to an onset within `reach_seconds`.
double snapped(const Session& session, double seconds, double reach_seconds);

/// Puts a beat at the playhead.
void tap(Session& session);

/// Tracks again, keeping the beats that the user has fixed.
void retrack(Session& session);

/// Makes this performance's beats the piece's, in place of any others.
void carry_to_all(Session& session);

}  // namespace agogic::app
