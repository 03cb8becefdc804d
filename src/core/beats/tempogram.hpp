// The tempogram of Cemgil, Kappen, Desain and Honing (2001): the onsets, smoothed by a Gaussian, correlated
// with a decaying comb.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/beats/onsets.hpp"

namespace agogic {

class Tempogram {
 public:
  /// Periods run from 1/8 s to 4 s.
  static constexpr int kLowestLogPeriod = -3;
  static constexpr int kBinsPerOctave = 24;
  static constexpr int kBins = 5 * kBinsPerOctave + 1;

  static double log_period_of(double bin) { return kLowestLogPeriod + bin / kBinsPerOctave; }

  /// The weight of an onset in x: the chance that it is a beat.
  static float height_of(const Onset& onset);

  /// A causal comb has teeth only in the past.
  Tempogram(const Onsets& onsets, bool causal);

  /// The sum over m of α^|m| x(τ + m 2^ω), without the tooth at τ itself, which is the same for every ω.
  /// It is quickest when successive calls move forward in time.
  float strength(double seconds, int bin);

  /// The ω of the highest peak within 0.3 octaves of `log_period`, if there is a peak.
  std::optional<double> peak_near(double seconds, double log_period);

 private:
  static constexpr int kTeeth = 3;

  void cover(double seconds);
  float comb(int frame, int bin) const;
  int frame_of(double seconds) const;

  const std::vector<Onset>& onsets_;
  bool causal_;
  std::array<float, kTeeth> tooth_weights_{};
  std::array<std::array<int, kTeeth>, kBins> tooth_frames_{};
  /// x, for a window that moves, so that memory does not depend on the length of the silences.
  std::vector<float> envelope_;
  double origin_seconds_ = 0;
};

}  // namespace agogic
