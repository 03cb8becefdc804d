// The short piece that the simulator plays: a waltz in C of eight four-bar phrases, A B A C D E A F,
// and a closing chord.
#pragma once

#include <vector>

namespace agogic::waltz {

inline constexpr int kBeatsPerBar = 3;
inline constexpr int kPhraseBeats = 12;
inline constexpr int kPhrases = 8;
inline constexpr int kBeats = kPhrases * kPhraseBeats + 1;  ///< The last is the closing chord's.

enum class Voice { melody, bass, chord };

struct ScoreNote {
  double onset_beats = 0;
  double length_beats = 0;
  int pitch = 60;
  Voice voice = Voice::melody;
};

/// Bar by bar; within a bar the melody comes first.
std::vector<ScoreNote> notes();

}  // namespace agogic::waltz
