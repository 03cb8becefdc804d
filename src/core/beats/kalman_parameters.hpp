// The parameters of the Kalman tracker (Cemgil, Kappen, Desain and Honing 2001).
#pragma once

namespace agogic {

/// A noise that is usually narrow and sometimes wide, as two standard deviations.
struct SwitchedNoise {
  double narrow = 1;
  double wide = 1;

  bool operator==(const SwitchedNoise&) const = default;
};

/// The state is the beat time τ, the log period ω = log2(seconds) and its underlying trend μ:
///
///     τ' = τ + 2^ω        ω' = μ + inertia (ω - μ)        μ' = μ        each plus Gaussian noise.
///
/// Noise in time is a share of the period; noise in ω and μ is in octaves. Both are multiples of the
/// playing's recent unsteadiness, so that one model serves a metronomic and a free performance.
struct KalmanModel {
  double inertia = 0.5;
  double period_noise = 0.5;
  double trend_noise = 0.2;
  SwitchedNoise step_noise{0.2, 1.5};       ///< In τ'. It is wide where the player hesitates.
  SwitchedNoise onset_noise{0.15, 0.5};     ///< In the observed τ. It switches with `step_noise`.
  SwitchedNoise tempogram_noise{0.5, 2.5};  ///< In the observed ω.
  double onset_outliers = 0.1;              ///< How often the noise in time is wide.
  double tempogram_outliers = 0.3;

  bool operator==(const KalmanModel&) const = default;
};

/// The two forms observe different tempograms, so each has its own model.
struct KalmanParameters {
  KalmanModel online;
  KalmanModel offline;

  bool operator==(const KalmanParameters&) const = default;
};

}  // namespace agogic
