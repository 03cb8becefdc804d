// What the files that compute features have in common.
#pragma once

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "core/learned/features.hpp"

namespace agogic::learned {

using Chords = std::span<const Chord>;

inline constexpr double kFarSeconds = 8;  // Longer times all look alike.
inline constexpr int kBack = -1;
inline constexpr int kAhead = 1;

/// Appends features to each chord's row.
class Rows {
 public:
  explicit Rows(std::size_t chords) : values_(chords * kFeatures), filled_(chords) {}

  template <typename... Values>
  void add(int chord, Values... values) {
    assert(filled_[chord] + sizeof...(values) <= kFeatures);
    ((values_[static_cast<std::size_t>(chord) * kFeatures + filled_[chord]++] = static_cast<float>(values)),
     ...);
  }

  std::vector<float> take() { return std::move(values_); }

 private:
  std::vector<float> values_;
  std::vector<int> filled_;
};

inline float log_time(double seconds) {
  return std::log(static_cast<float>(std::clamp(seconds, 0.02, kFarSeconds)) / 0.25F);
}

inline float squash(float value) { return value / (1 + std::abs(value)); }

inline bool has(Chords chords, int index) { return index >= 0 && index < std::ssize(chords); }

inline float seconds_apart(Chords chords, int from, int to) {
  return has(chords, to) ? std::min(std::abs(chords[to].seconds - chords[from].seconds), kFarSeconds)
                         : kFarSeconds;
}

/// Calls `visit(index, seconds since the chord visited before)`, coming from the given side.
template <typename Visit>
void sweep_from(int side, Chords chords, Visit visit) {
  for (int index = side == kBack ? 0 : static_cast<int>(chords.size()) - 1; has(chords, index); index -= side)
    visit(index, seconds_apart(chords, index, index + side));
}

/// Each value less the mean of its neighbours within `reach` chords.
template <typename Value>
std::vector<float> contrast(Chords chords, int reach, Value value) {
  const int count = static_cast<int>(chords.size());
  std::vector<double> sums(count + 1);
  for (int index = 0; index < count; ++index) sums[index + 1] = sums[index] + value(index);
  std::vector<float> result(count);
  for (int index = 0; index < count; ++index) {
    const int first = std::max(0, index - reach);
    const int last = std::min(count, index + reach + 1);
    result[index] = sums[index + 1] - sums[index] - (sums[last] - sums[first]) / (last - first);
  }
  return result;
}

// In periodicity.cpp.

/// A bank of two-sided resonators driven by the accents: how far each chord is in phase with each pulse.
void add_pulses(Rows& rows, Chords chords, const std::vector<float>& harmonic_change);

/// How much the music resembles itself some chords later, and some seconds later. Figures tend to recur
/// after whole beats and bars, which tells threes from twos where no accent does.
void add_parallelism(Rows& rows, Chords chords);

}  // namespace agogic::learned
