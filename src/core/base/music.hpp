// The plain values that pass between the stages of the analysis.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace agogic {

struct Note {
  double onset_seconds = 0;
  double length_seconds = 0;    ///< While the key is down; may be 0.
  double sounding_seconds = 0;  ///< The length, extended by the sustain pedal.
  std::uint8_t pitch = 60;      ///< MIDI number.
  std::uint8_t velocity = 64;   ///< 1 to 127.
  std::uint8_t channel = 0;     ///< 0 to 15.
};

struct PedalSpan {
  double down_seconds = 0;
  double up_seconds = 0;
};

struct TempoChange {
  double quarters = 0;  ///< Quarter notes since the start of the file.
  double seconds = 0;
  double seconds_per_quarter = 0.5;
};

struct MetreChange {
  double quarters = 0;
  int numerator = 4;
  int denominator = 4;
};

/// A MIDI file's own clock. In a live recording it says nothing about the music's beat.
struct TempoMap {
  int ticks_per_quarter = 0;        ///< 0 in a file with SMPTE time, which has no quarters.
  std::vector<TempoChange> tempi;   ///< By time, the first at 0; empty with SMPTE time.
  std::vector<MetreChange> metres;  ///< By time; only those that the file states.
};

/// The contents of a MIDI file.
struct Sequence {
  std::vector<Note> notes;  ///< Pitched notes, by onset and then pitch.
  std::vector<Note> drums;  ///< Percussion, by onset; `pitch` names the instrument.
  std::vector<PedalSpan> pedal;
  TempoMap tempo_map;
  bool incomplete = false;  ///< The file was cut short.
};

struct Beat {
  double seconds = 0;
  int position = 0;      ///< In the bar: 1 is the downbeat, 0 unknown.
  float confidence = 1;  ///< 0 to 1.

  bool operator==(const Beat&) const = default;
};

/// In time order.
using Beats = std::vector<Beat>;

/// One rendition of a piece: a MIDI file, a list of annotated beats, or both.
struct Performance {
  std::string id;    ///< Unique in a collection: the file's path, with "#column" for a column of a table.
  std::string name;  ///< For display; unique in a collection.
  std::string path;  ///< Of the MIDI file, or else of the annotation.
  std::shared_ptr<const Sequence> sequence;  ///< Null where there is only an annotation.
  std::string annotation_path;               ///< Empty where there is none.
  Beats annotated;
  /// From a table of many performers: the table's row for each annotated beat, counted from 0.
  /// Performances with the same `annotation_path` then share a beat grid, whatever cells are empty.
  std::vector<int> table_rows;
};

inline std::vector<double> times_of(const Beats& beats) {
  std::vector<double> times;
  times.reserve(beats.size());
  for (const Beat& beat : beats) times.push_back(beat.seconds);
  return times;
}

}  // namespace agogic
