// From documents to performances. docs/files.md gives the rules of pairing and naming.
#pragma once

#include <string>
#include <vector>

#include "core/base/music.hpp"
#include "core/io/document.hpp"

namespace agogic {

struct Collection {
  std::vector<Performance> performances;   ///< By id.
  std::vector<Problem> problems;           ///< By path.
  std::vector<MetadataTable> metadata;     ///< Look values up with metadata_values.
  std::vector<PhraseStart> phrase_starts;  ///< Empty unless a file gives them.
};

/// Pairs annotations with MIDI files by name, and names the performances. The order of the documents
/// changes nothing. An annotation that finds no MIDI file is a performance by itself.
Collection collect(const std::vector<Document>& documents);

/// The metadata's headers by which performances can be grouped: all but those of file names.
std::vector<std::string> metadata_columns(const Collection& collection);

/// Each performance's value under this header, in any letter case; empty where no row names its file.
std::vector<std::string> metadata_values(const Collection& collection, const std::string& column);

}  // namespace agogic
