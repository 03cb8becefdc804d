// The steps of the network's input: notes struck together.
#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "core/base/music.hpp"

namespace agogic::learned {

using Chroma = std::array<float, 12>;

struct Chord {
  double seconds = 0;  ///< The mean onset.
  float spread_seconds = 0;
  int size = 0;
  Note bass;
  Note top;
  float mean_pitch = 0;
  float mean_velocity = 0;
  float loudest = 0;
  float longest_seconds = 0;
  float shortest_seconds = 0;
  std::bitset<128> pitches;
  Chroma chroma{};  ///< Long and low notes weigh more.

  // The keys that are already down when it is struck.
  int held = 0;
  int released = 0;  ///< Keys that come up at about this time.
  int lowest_held = 128;
  int highest_held = -1;
};

/// In strictly increasing time. Drums count as short notes: a bass drum low, a cymbal high.
std::vector<Chord> chords_of(const Sequence& sequence);

}  // namespace agogic::learned
