// The network's input, for training and for tracking alike.
#pragma once

#include <span>
#include <vector>

#include "core/learned/chords.hpp"

namespace agogic::learned {

inline constexpr int kFeatures = 184;

/// kFeatures numbers of order 1 for each chord in turn. None names a key or a pitch class, so that the
/// network learns how music marks its beats and finds it harder to learn its few training works by heart.
std::vector<float> features_of(std::span<const Chord> chords, std::span<const PedalSpan> pedal);

}  // namespace agogic::learned
