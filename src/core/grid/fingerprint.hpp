// Telling whether two MIDI files hold the same music, without aligning them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/music.hpp"

namespace agogic {

/// A sample of a file's melodic patterns, at most 4 kB. Tempo, transposition and repeats do not hide them.
struct Fingerprint {
  std::vector<std::uint32_t> hashes;  ///< The smallest hashes of the patterns, increasing.
};

Fingerprint fingerprint(const Sequence& sequence);

/// Estimates the share, 0 to 1, of the smaller file's patterns that the other has too.
double resemblance(const Fingerprint& a, const Fingerprint& b);

/// Sorts the indices of `fingerprints` into groups of the same music, whatever their order.
std::vector<std::vector<int>> group_by_music(std::span<const Fingerprint> fingerprints);

}  // namespace agogic
