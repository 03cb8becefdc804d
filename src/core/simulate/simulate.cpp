#include "core/simulate/simulate.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "core/base/random.hpp"
#include "core/simulate/waltz.hpp"

namespace agogic {
namespace {

using waltz::kBeats;
using waltz::kBeatsPerBar;
using waltz::kPhraseBeats;
using waltz::ScoreNote;
using waltz::Voice;

// These constants are invented, to be plausible for a slow waltz; none is fitted to recordings.
/// Log tempo at each beat of a phrase.
constexpr std::array<std::array<double, kPhraseBeats>, kSimulatedClusters> kShapes{{
    {-.13, -.05, .02, .08, .12, .14, .14, .11, .06, -.02, -.12, -.24},  // arch
    {.12, .12, .11, .10, .08, .05, .02, -.02, -.06, -.11, -.17, -.24},  // slowing down
    {-.24, -.17, -.10, -.05, -.01, .03, .06, .08, .10, .11, .11, .08},  // hesitant start
    {.12, -.11, .00, .12, -.11, .00, .12, -.11, .00, .12, -.11, -.04},  // Viennese lilt
}};
/// The two shapes that suit each phrase: one even and one odd, so that the previous shape can pick one.
constexpr std::array<std::array<int, 2>, waltz::kPhrases> kSuited{
    {{0, 3}, {1, 0}, {0, 3}, {0, 1}, {2, 3}, {1, 2}, {0, 3}, {1, 0}}};
constexpr double kHabit = 0.88;  ///< How often a pianist follows the rule instead of a whim.
constexpr double kSlowestBpm = 84;
constexpr double kFastestBpm = 104;
constexpr double kBeatNoise = 0.025;  ///< Of the log of a beat's length.
constexpr double kOnsetNoiseSeconds = 0.006;
constexpr double kLeadInSeconds = 0.5;
constexpr double kLegato = 0.95;

enum Stream : std::uint64_t { kChoices, kTiming, kTouch, kRhythm };

int habitual_shape(Dependence dependence, int phrase, int previous) {
  // Two phrases take their second shape, so that all four are common.
  if (dependence == Dependence::positional) return kSuited[phrase][phrase % 4 == 2];
  if (dependence == Dependence::sequential) return (previous + 1) % kSimulatedClusters;
  return kSuited[phrase][previous % 2];
}

std::vector<int> draw_clusters(Dependence dependence, Random random) {
  std::vector<int> clusters;
  int previous = static_cast<int>(random.below(kSimulatedClusters));
  for (int phrase = 0; phrase < waltz::kPhrases; ++phrase) {
    const int whim = static_cast<int>(random.below(kSimulatedClusters));
    const bool by_habit = random.uniform() < kHabit && dependence != Dependence::independent;
    previous = by_habit ? habitual_shape(dependence, phrase, previous) : whim;
    clusters.push_back(previous);
  }
  return clusters;
}

std::vector<double> draw_beats(const std::vector<int>& clusters, const SimulationOptions& options,
                               Random random) {
  const double period = 60 / random.uniform(kSlowestBpm, kFastestBpm);
  std::vector<double> seconds{kLeadInSeconds};
  for (const int cluster : clusters)
    for (const double shape : kShapes[cluster]) {
      const double log_tempo = options.rubato * shape + options.noise * kBeatNoise * random.normal();
      seconds.push_back(seconds.back() + period * std::exp(-log_tempo));
    }
  return seconds;
}

/// Past the last beat the last interval goes on.
double seconds_at(const std::vector<double>& beats, double position) {
  const int beat = std::min(static_cast<int>(position), kBeats - 2);
  return std::lerp(beats[beat], beats[beat + 1], position - beat);
}

std::vector<ScoreNote> syncopated(std::vector<ScoreNote> score, double share, Random random) {
  for (int beat = 1; beat < kBeats - 1; ++beat) {
    if (random.uniform() >= share) continue;
    const double early = beat - 0.5;
    const bool melody_is_busy = std::ranges::count(score, early, &ScoreNote::onset_beats) > 0;
    for (ScoreNote& note : score)
      if (note.onset_beats == beat && !(note.voice == Voice::melody && melody_is_busy))
        note.onset_beats = early;
  }
  return score;
}

/// The melody sings over the bass and the chords, and each phrase swells towards its middle.
double velocity_of(const ScoreNote& note) {
  const double level = note.voice == Voice::melody ? 74 : note.voice == Voice::bass ? 60 : 42;
  const double along = std::fmod(note.onset_beats, kPhraseBeats) / kPhraseBeats;
  return level + 40 * along * (1 - along);
}

Note note_at(const ScoreNote& note, double onset_seconds, double length_seconds, double velocity) {
  return {onset_seconds, length_seconds, length_seconds, static_cast<std::uint8_t>(note.pitch),
          static_cast<std::uint8_t>(std::clamp(velocity, 1.0, 127.0))};
}

void sort_notes(std::vector<Note>& notes) {
  std::ranges::stable_sort(notes, {},
                           [](const Note& note) { return std::pair(note.onset_seconds, note.pitch); });
}

/// The waltz pedal: down just after the bass, up on the third beat.
void add_pedal(Sequence& sequence, const std::vector<double>& beats) {
  for (int downbeat = 0; downbeat < kBeats; downbeat += kBeatsPerBar)
    sequence.pedal.push_back({seconds_at(beats, downbeat + 0.2), seconds_at(beats, downbeat + 2.2)});
  for (Note& note : sequence.notes) {
    const double release = note.onset_seconds + note.length_seconds;
    for (const PedalSpan& span : sequence.pedal)
      if (span.down_seconds <= release && release < span.up_seconds)
        note.sounding_seconds = span.up_seconds - note.onset_seconds;
  }
}

Sequence play(const std::vector<ScoreNote>& score, const std::vector<double>& beats, double noise,
              Random random) {
  Sequence sequence;
  sequence.tempo_map = {.ticks_per_quarter = 480, .tempi = {TempoChange{}}};
  for (const ScoreNote& note : score) {
    const double written = seconds_at(beats, note.onset_beats);
    const double length = kLegato * (seconds_at(beats, note.onset_beats + note.length_beats) - written);
    const double onset = std::max(0.0, written + noise * kOnsetNoiseSeconds * random.normal());
    sequence.notes.push_back(note_at(note, onset, length, velocity_of(note) + 3 * noise * random.normal()));
  }
  sort_notes(sequence.notes);
  add_pedal(sequence, beats);
  return sequence;
}

Performance performance_of(int number, Sequence sequence, const std::vector<double>& beats) {
  const std::string name = (number < 10 ? "Simulated 0" : "Simulated ") + std::to_string(number);
  Performance performance{.id = name + ".mid",
                          .name = name,
                          .path = name + ".mid",
                          .sequence = std::make_shared<const Sequence>(std::move(sequence)),
                          .annotation_path = name + ".beats"};
  for (int beat = 0; beat < kBeats; ++beat)
    performance.annotated.push_back({beats[beat], beat % kBeatsPerBar + 1});
  return performance;
}

}  // namespace

Simulation simulate(const SimulationOptions& options) {
  const auto score = syncopated(waltz::notes(), options.syncopation, Random(options.seed, {kRhythm}));
  Simulation simulation;
  for (int beat = 0; beat < kBeats; ++beat)
    simulation.grid.columns.push_back({beat / kBeatsPerBar + 1, beat % kBeatsPerBar + 1});
  for (int number = 1; number <= options.performances; ++number) {
    const auto random = [&](Stream stream) {
      return Random(options.seed, {stream, static_cast<std::uint64_t>(number)});
    };
    const auto& clusters =
        simulation.clusters.emplace_back(draw_clusters(options.dependence, random(kChoices)));
    const auto beats = draw_beats(clusters, options, random(kTiming));
    const auto& performance = simulation.performances.emplace_back(
        performance_of(number, play(score, beats, options.noise, random(kTouch)), beats));
    simulation.grid.rows.push_back({performance.id, performance.name, beats, std::vector<float>(kBeats, 1)});
  }
  return simulation;
}

Sequence simulated_score() {
  const TempoChange tempo;
  Sequence sequence;
  sequence.tempo_map = {.ticks_per_quarter = 480, .tempi = {tempo}, .metres = {{0, kBeatsPerBar, 4}}};
  for (const ScoreNote& note : waltz::notes())
    sequence.notes.push_back(note_at(note, note.onset_beats * tempo.seconds_per_quarter,
                                     note.length_beats * tempo.seconds_per_quarter, 64));
  sort_notes(sequence.notes);
  return sequence;
}

}  // namespace agogic
