// How far to trust decoded beats.
#pragma once

#include "core/base/music.hpp"
#include "core/learned/evidence.hpp"

namespace agogic::learned {

/// For each beat, the chance that it lies within 70 ms of an annotator's beat.
std::vector<float> confidences(const Beats& beats, const BeatEvidence& evidence);

/// The share of the network's belief about the period that falls on the period of these beats.
float plausibility(const Beats& beats, const BeatEvidence& evidence);

}  // namespace agogic::learned
