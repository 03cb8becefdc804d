// The formats with a structure of their own. Each reader throws InputError for what it cannot use.
#pragma once

#include <string_view>
#include <vector>

#include "core/io/cells.hpp"
#include "core/io/document.hpp"
#include "core/io/zip.hpp"

namespace agogic::io {

/// A sheet for each annotation in the namespace "beat" or "beat_position".
std::vector<Sheet> read_jams(std::string_view text);

/// A sheet for each layer of time instants or time values in a Sonic Visualiser layer file.
std::vector<Sheet> read_svl(std::string_view text);

bool is_workbook(const ZipReader& archive);

/// The sheets of an xlsx workbook that are neither hidden nor empty.
std::vector<Sheet> read_workbook(ZipReader& archive, UnzipBudget& budget);

/// Whether the text starts as a match file does.
bool is_match(std::string_view text);

/// The played notes of a match file (versions 1.0.0 and the older 3 to 5), and its beats: the median onset of
/// the notes on each notated beat, dotted in compound metres, with silent beats interpolated.
void read_match(std::string_view text, Document& document);

}  // namespace agogic::io
