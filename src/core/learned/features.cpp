// Scales and offsets here only bring each feature to order 1. Changing any of them calls for new weights.
#include "core/learned/features.hpp"

#include <algorithm>
#include <cmath>

#include <Eigen/Core>

#include "core/learned/feature_rows.hpp"

namespace agogic::learned {
namespace {

using ChromaVector = Eigen::Matrix<float, 12, 1>;

void add_rhythm(Rows& rows, Chords chords) {
  const auto log_gap = [&](int index) { return log_time(seconds_apart(chords, index, index + 1)); };
  const std::vector<float> lengthening = contrast(chords, 6, log_gap);
  for (int index = 0; has(chords, index); ++index) {
    const float after = log_gap(index);
    const float before = log_time(seconds_apart(chords, index, index - 1));
    rows.add(index, after, before, 2 * squash(after - before), 2 * squash(5 * (after - before)),
             2 * squash(3 * lengthening[index]), 2 * std::min(seconds_apart(chords, index, index + 1), 2.0F),
             chords[index].spread_seconds * 40);
    for (int bin = -3; bin <= 4; ++bin) rows.add(index, 2 * std::max(0.0F, 1 - std::abs(2 * after - bin)));
  }
}

void add_voicing(Rows& rows, Chords chords) {
  const auto depth = contrast(chords, 8, [&](int index) { return chords[index].bass.pitch; });
  const auto height = contrast(chords, 8, [&](int index) { return chords[index].top.pitch; });
  const auto weight = contrast(chords, 8, [&](int index) { return std::min(chords[index].size, 8); });
  for (int index = 0; has(chords, index); ++index) {
    const Chord& chord = chords[index];
    rows.add(index, std::min(chord.size, 8) / 2.0 - 1, chord.size == 1, chord.size == 2, weight[index],
             (chord.bass.pitch - 58) / 14.0, (chord.top.pitch - 70) / 14.0, depth[index] / 10,
             height[index] / 10, std::min(chord.held, 6) / 2.0, std::min(chord.released, 6) / 2.0,
             chord.lowest_held<chord.bass.pitch, chord.highest_held> chord.top.pitch);
  }
}

void add_touch(Rows& rows, Chords chords) {
  const auto loudest = [&](int index) { return chords[index].loudest; };
  const auto accent = contrast(chords, 2, loudest);
  const auto swell = contrast(chords, 12, loudest);
  const auto length = contrast(chords, 8, [&](int index) { return log_time(chords[index].longest_seconds); });
  for (int index = 0; has(chords, index); ++index) {
    const Chord& chord = chords[index];
    const float gap = log_time(seconds_apart(chords, index, index + 1));
    rows.add(index, (chord.loudest - 68) / 25, accent[index] / 8, swell[index] / 10,
             (chord.bass.velocity - chord.loudest) / 12, (chord.top.velocity - chord.loudest) / 12,
             log_time(chord.longest_seconds), log_time(chord.shortest_seconds),
             log_time(chord.bass.length_seconds), log_time(chord.top.length_seconds),
             log_time(chord.bass.sounding_seconds), length[index],
             2 * squash(2 * (log_time(chord.longest_seconds) - gap)));
  }
}

/// Pianists lift the pedal as a new harmony is struck, and press it again just after.
void add_pedal(Rows& rows, Chords chords, std::span<const PedalSpan> pedal) {
  const auto nearness = [](double seconds, double scale) { return 2 / (1 + std::pow(seconds / scale, 2)); };
  for (int index = 0; has(chords, index); ++index) {
    const double now = chords[index].seconds;
    const auto next = std::ranges::upper_bound(pedal, now, {}, &PedalSpan::down_seconds);
    const double to_press = next == pedal.end() ? kFarSeconds : next->down_seconds - now;
    const double to_lift = next == pedal.begin() ? -kFarSeconds : std::prev(next)->up_seconds - now;
    const double since_press = next == pedal.begin() ? kFarSeconds : now - std::prev(next)->down_seconds;
    const double gap = seconds_apart(chords, index, index + 1);
    rows.add(index, to_lift > 0.1, nearness(to_lift - 0.03, 0.07), nearness(to_press - 0.1, 0.15),
             nearness(since_press, 0.08), to_press < gap,
             to_press < gap ? std::min(next->up_seconds - next->down_seconds, 3.0) : 0);
  }
}

/// How far off, on one side, the nearest chord of some kind is. Returns it, or else the chord itself.
template <typename Matches>
const Chord& add_distance(Rows& rows, Chords chords, int index, int side, Matches matches) {
  constexpr int kReach = 24;
  int steps = 1;
  while (steps < kReach && has(chords, index + side * steps) && !matches(chords[index + side * steps]))
    ++steps;
  const int found = index + side * steps;
  rows.add(index, 0.7F * log_time(seconds_apart(chords, index, found)) - 0.4F);
  return steps < kReach && has(chords, found) ? chords[found] : chords[index];
}

/// The outer voices' own rhythms and intervals, and the recurrence of pitches in a figuration.
void add_voices(Rows& rows, Chords chords, int side) {
  for (int index = 0; has(chords, index); ++index) {
    const Chord& chord = chords[index];
    const int bass = chord.bass.pitch;
    const int top = chord.top.pitch;
    const auto nearest = [&](auto matches) -> const Chord& {
      return add_distance(rows, chords, index, side, matches);
    };
    nearest([&](const Chord& other) { return other.bass.pitch <= bass; });
    nearest([&](const Chord& other) { return other.top.pitch >= top; });
    nearest([&](const Chord& other) { return other.size >= chord.size; });
    const int bass_step =
        nearest([&](const Chord& other) { return other.bass.pitch <= bass + 7; }).bass.pitch - bass;
    const int top_step =
        nearest([&](const Chord& other) { return other.top.pitch >= top - 5; }).top.pitch - top;
    for (const int step : {bass_step, top_step})
      rows.add(index, 2 * squash(step / 3.0F), step % 12 == 0, std::abs(step) == 1, std::abs(step) == 2);
    rows.add(index, (side * bass_step + 132) % 12 == 5);
    for (const int lag : {1, 2, 3, 4, 6, 8}) {
      const int other = index + side * lag;
      const std::size_t shared = has(chords, other) ? (chord.pitches & chords[other].pitches).count() : 0;
      rows.add(index, 1.5F * shared / chord.size);
    }
  }
}

/// Whether the line moves here as it did some chords ago: the length of a sequence's pattern.
void add_sequences(Rows& rows, Chords chords) {
  const auto motion = [&](int index) { return chords[index].mean_pitch - chords[index - 1].mean_pitch; };
  for (int index = 0; has(chords, index); ++index)
    for (const int lag : {2, 3, 4, 6, 8, 12, 16})
      rows.add(index, index > lag ? 2 / (1 + std::abs(motion(index) - motion(index - lag)) / 2) - 0.7F : 0);
}

/// Compares the pitch classes before a chord with those from it on. Returns the change at each chord.
std::vector<float> add_harmony(Rows& rows, Chords chords, float memory_seconds) {
  const auto chroma = [&](int index) { return Eigen::Map<const ChromaVector>(chords[index].chroma.data()); };
  const auto unit = [](const ChromaVector& vector) -> ChromaVector {
    return vector / (vector.norm() + 1e-6F);
  };
  const auto fade = [&](float seconds) { return std::exp(-std::min(seconds / memory_seconds, 2.0F)); };
  std::vector<ChromaVector> past(chords.size());
  ChromaVector sum = ChromaVector::Zero();
  sweep_from(kBack, chords, [&](int index, float seconds) {
    past[index] = unit(sum);
    sum = sum * fade(seconds) + chroma(index);
  });
  std::vector<float> change(chords.size());
  sum.setZero();
  sweep_from(kAhead, chords, [&](int index, float seconds) {
    const ChromaVector own = unit(chroma(index));
    rows.add(index, 3 * own.dot(past[index]) - 1, 3 * own.dot(unit(sum)) - 1);
    sum = sum * fade(seconds) + chroma(index);
    change[index] = 1 - past[index].dot(unit(sum));
  });
  change = contrast(chords, 4, [&](int index) { return change[index]; });
  for (int index = 0; has(chords, index); ++index) rows.add(index, 8 * change[index]);
  return change;
}

}  // namespace

std::vector<float> features_of(Chords chords, std::span<const PedalSpan> pedal) {
  Rows rows(chords.size());
  add_rhythm(rows, chords);
  add_voicing(rows, chords);
  add_touch(rows, chords);
  add_pedal(rows, chords, pedal);
  add_voices(rows, chords, kBack);
  add_voices(rows, chords, kAhead);
  add_sequences(rows, chords);
  add_harmony(rows, chords, 0.2F);
  add_harmony(rows, chords, 1.5F);
  add_harmony(rows, chords, 4.0F);
  add_pulses(rows, chords, add_harmony(rows, chords, 0.55F));
  add_parallelism(rows, chords);
  return rows.take();
}

}  // namespace agogic::learned
