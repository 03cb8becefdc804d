#include "core/learned/own_map.hpp"

#include <algorithm>
#include <utility>

#include "core/align/score.hpp"
#include "core/learned/bars.hpp"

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

Support support_for(const Beats& beats, const BeatEvidence& evidence) {
  Support support{.chords_off = static_cast<int>(evidence.size())};
  for (const OnsetEvidence& onset : evidence) support.belief_off += onset.beat;
  const OnsetEvidence* last = nullptr;
  for (const Beat& beat : beats) {
    const OnsetEvidence* struck = onset_at(evidence, beat.seconds);
    if (struck == nullptr || std::exchange(last, struck) == struck) continue;
    support = {support.belief_on + struck->beat, support.belief_off - struck->beat, support.chords_on + 1,
               support.chords_off - 1};
  }
  return support;
}

/// The share of the network's belief in downbeats that falls on the downbeats of these beats.
double downbeat_support(const Beats& beats, const BeatEvidence& evidence) {
  double on_downbeats = 0;
  double on_beats = 1e-9;
  for (const Beat& beat : beats) {
    const OnsetEvidence* struck = onset_at(evidence, beat.seconds);
    if (struck == nullptr) continue;
    on_beats += struck->downbeat;
    if (beat.position == 1) on_downbeats += struck->downbeat;
  }
  return on_downbeats / on_beats;
}

/// Sequencers write 4/4 unless told otherwise, so that signature alone must stand comparison with the bars
/// that are heard: true bars of four heard as two keep half the support, a waltz in 4/4 a quarter.
bool states_bars(const TempoMap& map, const Beats& stated, const Beats& heard, const BeatEvidence& evidence) {
  if (map.metres.empty() || commonest_bar(stated) == 1) return false;
  const auto is_default = [](const MetreChange& metre) {
    return metre.numerator == 4 && metre.denominator == 4;
  };
  return !std::ranges::all_of(map.metres, is_default) ||
         downbeat_support(stated, evidence) > 0.4 * downbeat_support(heard, evidence);
}

/// On the held-out works, live recordings had a lift below 1.3 and a share below 0.3, even when snapped to
/// the sixteenths of their clock; scores had a lift above 2.3. Unquantised notes must keep to the map for
/// longer and more closely, since a pianist may hold 120 beats a minute for a while by chance.
bool carries_beat(const Support& support, bool quantised) {
  if (!quantised) return support.share() > 0.7 && support.chords_on >= 24;
  return support.share() > 0.6 || (support.share() > 0.2 && support.lift() > 1.7);
}

}  // namespace

Beats beats_from_own_map(const Sequence& sequence, const BeatEvidence& evidence) {
  const Beats stated = beats_from_tempo_map(sequence);
  if (!carries_beat(support_for(stated, evidence), is_quantised(sequence))) return {};
  Beats heard = stated;
  for (Beat& beat : heard) beat.position = 0;
  number_beats(heard, evidence);
  return states_bars(sequence.tempo_map, stated, heard, evidence) ? stated : heard;
}

}  // namespace agogic::learned
