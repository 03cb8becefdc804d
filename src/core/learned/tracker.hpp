// The default tracker: a small network weighs every onset, and a decoder finds the likeliest beats and bars.
// docs/model-card.md gives its training data, accuracy and weaknesses.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/music.hpp"
#include "core/learned/evidence.hpp"

namespace agogic {

/// A metrical level, as a rate of beats relative to the one that the tracker finds by itself.
enum class BeatLevel { kFound, kHalf, kDouble, kThird, kTriple };

struct LearnedOptions {
  /// Beats that appear in the output at exactly these times. Position 1 also fixes a downbeat.
  Beats fixed;
  /// The first two beats, in seconds. They set the metrical level, and only fixed beats come before them.
  std::optional<std::array<double, 2>> start;
  BeatLevel level = BeatLevel::kFound;
  /// Whether a sequenced file's own tempo map gives the beats where it really carries them.
  bool use_own_tempo_map = true;

  bool operator==(const LearnedOptions&) const = default;
};

struct OtherLevel {
  BeatLevel level = BeatLevel::kFound;  ///< The value of LearnedOptions::level that gives these beats.
  std::string name;                     ///< "half", "double", "third", "triple" or "as found".
  float plausibility = 0;               ///< 0 to 1.
  Beats beats;
};

struct LearnedTracking {
  /// Each with its position in the bar, and as its confidence the chance that it lies within 70 ms of a beat.
  Beats beats;
  int beats_per_bar = 0;  ///< The commonest length of a bar; 0 if there are no beats.
  bool used_own_tempo_map = false;
  std::vector<OtherLevel> other_levels;  ///< The most plausible first.
};

/// Throws InputError if the options contradict themselves. No notes give no beats but the fixed ones.
LearnedTracking track_learned(const Sequence& sequence, const LearnedOptions& options = {});

/// The first step of track_learned, and nearly all of its time: the network's output.
BeatEvidence beat_evidence(const Sequence& sequence);

/// The second step, from the notes alone. Evidence may be kept between edits, or pooled over performances.
LearnedTracking decode_beats(const BeatEvidence& evidence, const LearnedOptions& options = {});

/// Whether the notes keep to the file's own tempo map so closely that the map carries the beat.
bool tempo_map_carries_beat(const Sequence& sequence);

}  // namespace agogic
