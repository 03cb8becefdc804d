#pragma once

#include <array>
#include <vector>

#include "core/base/music.hpp"

namespace agogic {

/// When each MIDI channel's sustain pedal is down, in time order.
using ChannelPedals = std::array<std::vector<PedalSpan>, 16>;

/// Sorts the sequence's notes and drums, and fills in its `pedal` and each note's `sounding_seconds`: a note
/// released under its channel's pedal sounds until the pedal rises or its key is struck again.
void sort_and_sustain(Sequence& sequence, const ChannelPedals& pedals);

}  // namespace agogic
