// Suspect data in a collection of performances and annotations.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/grid.hpp"
#include "core/base/music.hpp"

namespace agogic {

enum class FaultKind {
  kDuplicateBeat,    ///< Two beats at one time, or nearly.
  kImpossibleTempo,  ///< An interval too short or too long for a beat.
  kOffset,           ///< The beats fit the notes far better when all are shifted.
  kBeatsPastEnd,     ///< Beats go on after the last note has ended.
  kUnrelated,        ///< The beats fall on notes hardly more often than by chance, at any shift.
  kTooFewBeats,
  kUnpaired,  ///< A MIDI file without an annotation, or the reverse.
  kDuplicateFile,
};

/// "duplicate-beat", "impossible-tempo", "offset", "beats-past-end", "unrelated", "too-few-beats",
/// "unpaired" or "duplicate-file".
std::string_view name_of(FaultKind kind);

struct Fault {
  FaultKind kind = FaultKind::kDuplicateBeat;
  double seconds = kMissing;  ///< Where to look; kMissing for a fault of the whole file.
  std::string message;        ///< A sentence for the user.
};

/// The faults that one performance shows by itself, by kind and then time; of one kind, the first 20.
std::vector<Fault> find_faults(const Performance& performance);

/// What the search for faults among files needs to know of each.
struct Digest {
  std::string name;
  std::uint64_t notes = 0;  ///< A hash of the notes; 0 without a MIDI file.
  std::uint64_t beats = 0;  ///< A hash of the annotated times; 0 without an annotation.
};

Digest digest_of(const Performance& performance);

/// For each performance, whether it is unpaired, and whether its notes or beats are also another's.
/// Nothing is unpaired in a collection of only MIDI files, or of only annotations.
std::vector<std::vector<Fault>> find_collection_faults(std::span<const Digest> collection);

}  // namespace agogic
