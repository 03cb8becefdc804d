// Beats as other programs read them. Each format reads back into Agogic with the same times and positions.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/base/music.hpp"

namespace agogic {

enum class BeatFormat { kPlain, kSonicVisualiserCsv, kSonicVisualiserLayer, kAudacity, kJams };

struct BeatFormatInfo {
  BeatFormat format;
  std::string_view name;
  std::string_view ending;  ///< After the stem of a MIDI file, it makes a name that pairs with that file.
};

inline constexpr std::array<BeatFormatInfo, 5> kBeatFormats{{
    {BeatFormat::kPlain, "Time and position", ".beats"},
    {BeatFormat::kSonicVisualiserCsv, "Sonic Visualiser CSV", "_beats.csv"},
    {BeatFormat::kSonicVisualiserLayer, "Sonic Visualiser layer", ".svl"},
    {BeatFormat::kAudacity, "Audacity labels", "_labels.txt"},
    {BeatFormat::kJams, "JAMS", ".jams"},
}};

/// The bytes of the file.
std::string write_beats(const Beats& beats, BeatFormat format);

}  // namespace agogic
