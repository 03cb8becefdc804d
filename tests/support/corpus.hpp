// The public data sets in the folder that AGOGIC_DATA names, for tests, benchmarks and training.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/music.hpp"

namespace agogic::corpus {

/// For `TEST_CASE("..." * doctest::skip(corpus::absent()))`.
bool absent();

/// A file or folder of the data, such as "asap/dev".
std::filesystem::path path(const std::string& relative);

/// Every MIDI file below a folder with its annotation, sorted by path. ASAP's scores are included.
std::vector<Performance> load(const std::string& relative);

/// Whether this is one of ASAP's `midi_score.mid` files.
bool is_score(const Performance& performance);

/// Processor time, which other programs on the machine do not inflate.
double cpu_seconds();

}  // namespace agogic::corpus
