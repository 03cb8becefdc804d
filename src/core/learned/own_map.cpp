#include "core/learned/own_map.hpp"

#include <algorithm>

#include "core/align/score.hpp"
#include "core/learned/bars.hpp"
#include "core/metrics/matching.hpp"

namespace agogic::learned {
namespace {

/// How much of the network's belief lies on the chords that fall on some times, and on the others.
struct Support {
  double belief_on = 0;
  double belief_off = 0;
  int chords_on = 0;
  int chords_off = 0;

  double share() const { return belief_on / (belief_on + belief_off + 1e-9); }
  /// The mean belief on those times over the mean belief elsewhere: about 1 for unrelated times.
  double lift() const {
    return belief_on / std::max(chords_on, 1) / ((belief_off + 1e-3) / std::max(chords_off, 1));
  }
};

Support support_for(const std::vector<double>& times, const BeatEvidence& evidence,
                    float OnsetEvidence::* belief) {
  constexpr double kOnBeatSeconds = 0.035;  // Playing to a click is mostly as close as this.
  std::vector<double> onsets;
  onsets.reserve(evidence.size());
  for (const OnsetEvidence& onset : evidence) onsets.push_back(onset.seconds);
  const BeatMatching matching = match_beats(times, onsets, kOnBeatSeconds);
  Support support;
  for (std::size_t chord = 0; chord < evidence.size(); ++chord) {
    const bool on = matching.of_estimate[chord] != BeatMatching::kUnpaired;
    (on ? support.belief_on : support.belief_off) += evidence[chord].*belief;
    ++(on ? support.chords_on : support.chords_off);
  }
  return support;
}

}  // namespace

Beats beats_from_own_map(const Sequence& sequence, const BeatEvidence& evidence) {
  Beats beats = beats_from_tempo_map(sequence);
  const Support support = support_for(times_of(beats), evidence, &OnsetEvidence::beat);
  // A recording may have been snapped to the sixteenths of a clock that nobody heard, so being quantised is
  // not enough. An unquantised one must prove itself over several bars.
  const bool carries = is_quantised(sequence) ? support.lift() > 1.5 || support.share() > 0.6
                                              : support.share() > 0.7 && support.chords_on >= 24;
  if (!carries) return {};
  if (sequence.tempo_map.metres.empty() || commonest_bar(beats) == 1) {
    for (Beat& beat : beats) beat.position = 0;
    number_beats(beats, evidence);
  }
  return beats;
}

}  // namespace agogic::learned
