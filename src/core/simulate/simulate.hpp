// Simulated performances of a short waltz, whose beats and timing clusters are known.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/grid.hpp"
#include "core/base/music.hpp"

namespace agogic {

/// What a simulated pianist's choice of tempo shape depends on: nothing, the phrase's position, the
/// previous phrase's shape, or both.
enum class Dependence { independent, positional, sequential, joint };

/// The planted shapes are an arch, a slowing down, a hesitant start and a Viennese lilt.
inline constexpr int kSimulatedClusters = 4;

struct SimulationOptions {
  int performances = 24;
  std::uint64_t seed = 1;
  double rubato = 1;       ///< Scales the shapes: 0 is a metronome, 3 is extravagant.
  double noise = 1;        ///< Scales the unevenness of beats and notes: 0 is a machine, 5 a beginner.
  double syncopation = 0;  ///< The share of beats, 0 to 1, whose notes come half a beat early.
  Dependence dependence = Dependence::joint;

  bool operator==(const SimulationOptions&) const = default;
};

struct Simulation {
  /// "Simulated 01" and so on, each with its notes and with its true beats as `annotated`: 32 bars of
  /// three beats and a closing chord. A performance does not change when more are asked for.
  std::vector<Performance> performances;
  std::vector<std::vector<int>> clusters;  ///< [performance][phrase of 12 beats]: the planted shape.
  BeatGrid grid;                           ///< Of the true beats.
};

Simulation simulate(const SimulationOptions& options = {});

/// The waltz as a score file would hold it: quantised, in 3/4, without syncopation or pedal.
Sequence simulated_score();

}  // namespace agogic
