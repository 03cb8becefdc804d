// Runs the network that scripts/train/tracker.py trains.
#pragma once

#include <span>

#include "core/base/music.hpp"
#include "core/learned/evidence.hpp"

namespace agogic::learned {

/// The contents of weights.bin.
std::span<const unsigned char> built_in_weights();

/// `weights` is a file that the training script wrote: one network after another, whose outputs are averaged.
BeatEvidence run_network(const Sequence& sequence, std::span<const unsigned char> weights);

}  // namespace agogic::learned
