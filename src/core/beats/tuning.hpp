// Every constant of the agents and the Kalman tracker that is fitted to data.
#pragma once

#include <array>
#include <vector>

#include "core/beats/kalman_parameters.hpp"

namespace agogic {

/// What a path of beats gains and loses, in units of the log-likelihood of its timing.
struct PathWeights {
  double accent = 1;           ///< For the log-odds that a beat's event is a beat.
  double beat = 1;             ///< For each beat on an event.
  double subdivision = 0.5;    ///< For the events between two beats falling on simple fractions.
  double same_division = 0.5;  ///< For as many events in a beat as in the one before.
  double silence = 2.5;        ///< Lost for a beat without an event.
  double jump = 9;             ///< Lost for a sudden new tempo.
  double tempo = 0.7;          ///< Lost each second for each squared octave from `usual_log_period`.
  double usual_log_period = -0.7;
  double division = 0.1;  ///< Lost at each event for each squared octave from `usual_log_division`.
  double usual_log_division = 1.5;
  double anchor = 6;  ///< After a given start, in place of those: lost each beat for each squared octave...
  double anchor_slack = 0.2;  ///< ...beyond this many from the given period.
  double anchored_beat = 1;   ///< After a given start, in place of `beat`.

  double anchored_bar_accent = 0.3;  ///< After a given start, for the log-odds of a downbeat.

  // The agents alone.
  double correction = 0.3;  ///< The share of an error by which the period moves.
  double earliness = 1.5;   ///< Lost for an error as great as the playing's unsteadiness.
  double lateness = 1.2;

  // The on-line tracker alone.
  double patience = 0;  ///< By how much taking an event must beat waiting for the next.
};

inline constexpr int kSubdivisionBins = 48;

struct Tuning {
  std::vector<float> beat_cues;      ///< Weights of the `Cues`, for the log-odds of a beat.
  std::vector<float> causal_cues;    ///< The same for the causal `Cues`.
  std::vector<float> downbeat_cues;  ///< For the log-odds that a beat is a downbeat.
  /// The log density of events over the phase of the beat, against an even spread.
  std::array<float, kSubdivisionBins> subdivisions{};
  KalmanParameters kalman;
  PathWeights agents;
  PathWeights offline;
  PathWeights online;
};

/// Written into tuning.cpp by scripts/train-kalman.
const Tuning& shipped_tuning();

}  // namespace agogic
