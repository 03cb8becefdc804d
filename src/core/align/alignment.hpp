// Note-level alignment of a performance to a reference (a score or another performance), and carrying beats
// across it. Time and memory grow in proportion to the notes.
#pragma once

#include <span>
#include <vector>

#include "core/base/music.hpp"

namespace agogic {

/// The same note of the piece in both: indices into each one's `Sequence::notes`.
struct NoteLink {
  int reference = 0;
  int performance = 0;

  bool operator==(const NoteLink&) const = default;
};

/// A stretch that the performance plays straight through. A repeat or a cut starts a new one.
struct Segment {
  int first_link = 0;  ///< Its links are `Alignment::links[first_link, end_link)`.
  int end_link = 0;
  double reference_from_seconds = 0;  ///< The first and last linked onsets.
  double reference_to_seconds = 0;
  double performance_from_seconds = 0;
  double performance_to_seconds = 0;
};

struct Alignment {
  /// By performed note. Wrong, extra and missing notes have no link; a reference note has several where only
  /// the performance takes a repeat.
  std::vector<NoteLink> links;
  std::vector<Segment> segments;  ///< In the order of playing.
  int transposition = 0;          ///< Semitones from the reference up to the performance.
  double quality = 0;             ///< The share of the performed notes that are linked.
  double coverage = 0;            ///< The share of the reference's notes that are linked.
};

inline std::span<const NoteLink> links_of(const Alignment& alignment, const Segment& segment) {
  return std::span(alignment.links).subspan(segment.first_link, segment.end_link - segment.first_link);
}

/// Unrelated music, or none, gives few links or none.
Alignment align(const Sequence& reference, const Sequence& performance);

/// A cell for each beat of the reference. The times that are present increase.
struct CarriedBeats {
  std::vector<double> seconds;    ///< In the performance; kMissing where the beat was not played.
  std::vector<float> confidence;  ///< 0 to 1; 0 in an empty cell.
};

/// Finds the reference's `beats` in the performance. A passage that the performance plays twice gives its
/// first playing, and one cell is left empty after it so that no beat interval spans the repeat.
CarriedBeats carry_beats(const Beats& beats, const Sequence& reference, const Sequence& performance,
                         const Alignment& alignment);

/// The same links with the roles exchanged, for carrying beats from the performance to the reference.
Alignment reversed(const Alignment& alignment);

}  // namespace agogic
