// Whether a file's own tempo map carries the beat.
#pragma once

#include "core/base/music.hpp"
#include "core/learned/evidence.hpp"

namespace agogic::learned {

/// The beats of the file's tempo map if the music keeps to them, or else none. Their positions come from the
/// file's time signatures, unless it has none or the music plainly contradicts them.
Beats beats_from_own_map(const Sequence& sequence, const BeatEvidence& evidence);

}  // namespace agogic::learned
