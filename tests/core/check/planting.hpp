// Copies of a sound annotation, each with one known fault.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "core/base/random.hpp"
#include "core/check/faults.hpp"

namespace agogic::planting {

struct Planted {
  std::string name;
  Performance performance;
  FaultKind kind;
  double seconds = kMissing;  ///< Where it is, if in one place.
};

inline std::vector<Planted> plant_faults(const Performance& sound, std::uint64_t seed) {
  Random random(seed);
  const std::size_t at = 1 + random.below(sound.annotated.size() - 2);
  const double seconds = sound.annotated[at].seconds;
  std::vector<Planted> all;
  const auto plant = [&](std::string name, FaultKind kind, double where) -> Beats& {
    return all.emplace_back(Planted{std::move(name), sound, kind, where}).performance.annotated;
  };
  for (const int milliseconds : {0, 30}) {
    Beats& beats = plant("a beat again after " + std::to_string(milliseconds) + " ms",
                         FaultKind::kDuplicateBeat, seconds);
    beats.insert(beats.begin() + at + 1, {seconds + milliseconds / 1000.0});
  }
  Beats& rushed = plant("ten beats at 600 a minute", FaultKind::kImpossibleTempo, seconds);
  std::erase_if(rushed,
                [&](const Beat& beat) { return beat.seconds > seconds && beat.seconds < seconds + 1.15; });
  for (int i = 10; i > 0; --i) rushed.insert(rushed.begin() + at + 1, {seconds + 0.1 * i});
  for (Beat& beat : plant("times in milliseconds", FaultKind::kImpossibleTempo, kMissing))
    beat.seconds *= 1000;
  for (const int milliseconds : {-100, 40, 250, 2000})
    for (Beat& beat :
         plant("an offset of " + std::to_string(milliseconds) + " ms", FaultKind::kOffset, kMissing))
      beat.seconds += milliseconds / 1000.0;
  Beats& extended = plant("five beats past the end", FaultKind::kBeatsPastEnd, kMissing);
  const double end_seconds = std::max(extended.back().seconds, sound.sequence->notes.back().onset_seconds);
  for (int i = 1; i <= 5; ++i) extended.push_back({end_seconds + 0.5 * i});
  return all;
}

inline bool is_found(const Planted& planted) {
  return std::ranges::any_of(find_faults(planted.performance), [&](const Fault& fault) {
    return fault.kind == planted.kind &&
           (is_missing(planted.seconds) || std::abs(fault.seconds - planted.seconds) < 0.5);
  });
}

}  // namespace agogic::planting
