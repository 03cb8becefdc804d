#include "core/learned/levels.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/statistics.hpp"
#include "core/learned/bars.hpp"

namespace agogic::learned {
namespace {

struct LevelFacts {
  const char* name;
  int split;  ///< Into how many beats each found beat is split.
  int group;  ///< How many found beats make one.
};

/// In the order of BeatLevel.
constexpr std::array<LevelFacts, 5> kLevels{
    {{"as found", 1, 1}, {"half", 1, 2}, {"double", 2, 1}, {"third", 1, 3}, {"triple", 3, 1}}};

/// A new beat moves to a chord within a fifth of its period; one in silence is less sure.
Beats subdivided(const Beats& found, int parts, const BeatEvidence& evidence) {
  constexpr double kRestSeconds = 6;  // No beat is this long: the music has stopped.
  Beats beats;
  for (std::size_t index = 0; index < found.size(); ++index) {
    const Beat& beat = found[index];
    const int position = (beat.position - 1) * parts + 1;
    beats.push_back({beat.seconds, position, beat.confidence});
    for (int part = 1; part < parts && index + 1 < found.size(); ++part) {
      const double period = (found[index + 1].seconds - beat.seconds) / parts;
      if (period > kRestSeconds) break;
      const double even = beat.seconds + part * period;
      const OnsetEvidence* struck = onset_at(evidence, even, period / 5);
      const float confidence = std::min(beat.confidence, found[index + 1].confidence);
      beats.push_back(
          {struck ? struck->seconds : even, position + part, struck ? confidence : 0.75F * confidence});
    }
  }
  return beats;
}

/// Where a group would fill a whole bar, two bars become one, as two of 3/8 make one of 6/8.
Beats grouped(const Beats& found, int size) {
  const int bar = commonest_bar(found);
  Beats beats;
  for (std::size_t index = 0; index < found.size(); ++index) {
    Beat beat = found[index];
    if (bar % size == 0 ? (beat.position - 1) % size != 0 : (index + found[0].position - 1) % size != 0)
      continue;
    beat.position = bar % size == 0 && bar > size
                        ? (beat.position - 1) / size + 1
                        : static_cast<int>(beats.size()) % (bar % size == 0 ? 2 : bar) + 1;
    beats.push_back(beat);
  }
  return beats;
}

}  // namespace

Beats at_level(const Beats& found, BeatLevel level, const BeatEvidence& evidence) {
  const LevelFacts& facts = kLevels[std::to_underlying(level)];
  return facts.group > 1 ? grouped(found, facts.group) : subdivided(found, facts.split, evidence);
}

double beats_per_found_beat(BeatLevel level) {
  const LevelFacts& facts = kLevels[std::to_underlying(level)];
  return 1.0 * facts.split / facts.group;
}

BeatLevel level_of_start(const Beats& found, const std::array<double, 2>& start,
                         const BeatEvidence& evidence) {
  constexpr std::size_t kOpeningBeats = 24;
  const std::vector<double> times = times_of(found);
  const std::span<const double> after(std::ranges::lower_bound(times, start[0] - kOnBeatSeconds),
                                      times.end());
  if (after.size() < 2) return BeatLevel::kFound;
  const double opening = median(differences(after.first(std::min(after.size(), kOpeningBeats))));
  const auto mismatch = [&](BeatLevel level) {
    return std::abs(std::log(opening / beats_per_found_beat(level) / (start[1] - start[0])));
  };
  return std::ranges::min(natural_levels(found, evidence), {}, mismatch);
}

std::array<BeatLevel, 3> natural_levels(const Beats& found, const BeatEvidence& evidence) {
  int halves = 0;
  int thirds = 0;
  for (std::size_t index = 1; index < found.size(); ++index) {
    const double period = found[index].seconds - found[index - 1].seconds;
    const auto struck = [&](double phase) {
      return onset_at(evidence, found[index - 1].seconds + phase * period, period / 16) != nullptr;
    };
    halves += struck(0.5);
    thirds += struck(2.0 / 3);
  }
  // Sextuplets strike both, and mostly pair up within three parts.
  return {BeatLevel::kFound, commonest_bar(found) % 3 == 0 ? BeatLevel::kThird : BeatLevel::kHalf,
          thirds > 0.9 * halves ? BeatLevel::kTriple : BeatLevel::kDouble};
}

const char* name_of(BeatLevel level) { return kLevels[std::to_underlying(level)].name; }

Beats with_fixed_beats(const Beats& beats, const Beats& fixed) {
  if (fixed.empty()) return beats;
  Beats merged = fixed;
  for (Beat& beat : merged) beat.position = beat.position == 1 ? 1 : 0;
  for (std::size_t index = 0; index < beats.size(); ++index) {
    const double seconds = beats[index].seconds;
    const double before = index > 0 ? seconds - beats[index - 1].seconds : 0.5;
    const double after = index + 1 < beats.size() ? beats[index + 1].seconds - seconds : 0.5;
    const auto near = std::ranges::lower_bound(fixed, seconds - before / 2, {}, &Beat::seconds);
    if (near == fixed.end() || near->seconds >= seconds + after / 2)
      merged.push_back(beats[index]);
    else if (near->position != 1)
      merged[near - fixed.begin()].position = beats[index].position;
  }
  std::ranges::stable_sort(merged, {}, &Beat::seconds);
  for (std::size_t index = 0; index < merged.size(); ++index)
    if (merged[index].position == 0) merged[index].position = index == 0 ? 1 : merged[index - 1].position + 1;
  return merged;
}

}  // namespace agogic::learned
