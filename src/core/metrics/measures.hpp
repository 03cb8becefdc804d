// How well estimated beats agree with reference beats. The definitions are those of mir_eval 0.8,
// except that an undefined measure is kMissing, never 0.
#pragma once

#include <span>
#include <string_view>

#include "core/base/grid.hpp"
#include "core/base/music.hpp"
#include "core/metrics/matching.hpp"

namespace agogic {

/// The metrical level of an estimate. kDouble has two beats for each of the reference's.
enum class Level { kUndefined, kSame, kOffBeat, kDouble, kHalf, kTriple, kThird, kOther };
inline constexpr int kLevelCount = 8;

/// "undefined", "same", "off-beat", "double", "half", "triple", "third" or "other".
std::string_view name_of(Level level);

struct MeasureOptions {
  double trim_seconds = 0;                    ///< Earlier beats are ignored. mir_eval's `evaluate` uses 5.
  double window_seconds = kHitWindowSeconds;  ///< Of the two F-measures.

  bool operator==(const MeasureOptions&) const = default;
};

/// All run from 0 to 1, except `rho`. All are undefined if either list has fewer than two beats.
struct Measures {
  double rho = kMissing;  ///< 0 to 100.
  double f_measure = kMissing;
  double precision = kMissing;
  double recall = kMissing;
  double cmlc = kMissing;  ///< The longest run of correct beats, at the reference's level.
  double cmlt = kMissing;  ///< All correct beats, at the reference's level.
  double amlc = kMissing;  ///< As `cmlc`, but double, half and off-beat are allowed too.
  double amlt = kMissing;
  double p_score = kMissing;
  double information_gain = kMissing;
  double downbeat_f = kMissing;  ///< Also undefined if either list marks no downbeat.
  Level level = Level::kUndefined;
  int reference_beats = 0;  ///< After trimming.
  int estimated_beats = 0;
};

Measures measure(const Beats& reference, const Beats& estimate, const MeasureOptions& options = {});

// Single measures, of times in seconds in ascending order.

/// Cemgil, Kappen, Desain and Honing's similarity, with a Gaussian window of 40 ms.
double rho(std::span<const double> reference, std::span<const double> estimate);

double f_measure(std::span<const double> reference, std::span<const double> estimate,
                 double window_seconds = kHitWindowSeconds);

/// The level whose tempo is within 10 % of the estimate's over most of its beats.
Level metrical_level(std::span<const double> reference, std::span<const double> estimate);

}  // namespace agogic
