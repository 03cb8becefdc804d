#pragma once

#include <span>

#include "core/base/music.hpp"

namespace agogic {

/// Gives each beat whose position is 0 its place in a bar of two, three or four, such that the downbeats
/// are accented and the counting seldom breaks. `bar_accents` holds each beat's log-odds of being a downbeat.
/// Too few beats, or beats with no pattern of accents, are left as they are.
void count_bars(Beats& beats, std::span<const float> bar_accents);

}  // namespace agogic
