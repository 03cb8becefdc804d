// Cuts the columns of a beat grid into phrases.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/grid.hpp"

namespace agogic {

struct PhraseOptions {
  int bars = 4;   ///< The length, where `beats` is 0.
  int beats = 0;  ///< The length in beats, whatever the bars.
  int start = 0;  ///< The column at which the first phrase begins.
  /// If not empty, these replace the three above: the column at which each phrase begins, and then the
  /// column at which the last one ends.
  std::vector<int> boundaries;
  /// Optional, one for each phrase: phrases with the same label, unless it is empty, are the same music.
  std::vector<std::string> groups;

  bool operator==(const PhraseOptions&) const = default;
};

/// The intervals from column `first` to column `last`, at which the next phrase begins.
struct Phrase {
  int first = 0;
  int last = 0;   ///< Always a column of the grid.
  int beats = 0;  ///< `last - first`, or more where the grid ends before the phrase does.

  bool operator==(const Phrase&) const = default;
};

/// A phrase counts as played where this share of its intervals is known. The mean of a smaller part says
/// too little of the mean of the whole, by which its tempo is divided.
inline constexpr double kPlayedShare = 0.75;

/// A remainder at the end that is too short to count as played is left out. Throws InputError if not one
/// phrase fits.
std::vector<Phrase> cut_phrases(const BeatGrid& grid, const PhraseOptions& options);

/// Longer phrases are squeezed to this many points, since a fit's work grows with the cube of the length.
inline constexpr int kLongestShape = 96;

/// The commonest length in beats, to which the other phrases are stretched or squeezed.
int common_length(const std::vector<Phrase>& phrases);

struct PhraseSuggestion {
  int beats = 0;       ///< For PhraseOptions::beats.
  int start = 0;       ///< For PhraseOptions::start.
  double slowing = 0;  ///< How much slower than their surroundings these phrases end: 0.1 is 10 %.
};

/// The length of two to eight bars, and the start, whose phrase ends best match the places where the
/// performers slow down. Nothing if they slow down at no regular interval.
std::optional<PhraseSuggestion> suggest_phrases(const BeatGrid& grid);

}  // namespace agogic
