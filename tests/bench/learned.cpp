// Accuracy and speed of the learned tracker, from the notes alone.
//
//   bench_learned                    the three evaluation sets
//   bench_learned held-out WEIGHTS   the works left out of `scripts/train-tracker --held-out-weights WEIGHTS`
//   bench_learned speed [FOLDER]     processor seconds for asap/dev, or another folder of the data
#include <cstdio>
#include <functional>
#include <string_view>

#include "cli/disk.hpp"
#include "core/learned/network.hpp"
#include "core/learned/own_map.hpp"
#include "core/learned/tracker.hpp"
#include "core/metrics/measures.hpp"
#include "support/beat_errors.hpp"
#include "support/tracker_split.hpp"

namespace agogic {
namespace {

using Weights = std::span<const unsigned char>;

std::vector<Performance> performances_of(const std::string& set) {
  std::vector<Performance> performances = corpus::load(set);
  std::erase_if(performances, corpus::is_score);
  if (set == "pop909")
    performances.erase(performances.begin(), performances.begin() + corpus::kPopTrainingSongs);
  return performances;
}

/// Leaves only the onsets and pitches.
std::vector<Performance> stripped(std::vector<Performance> performances) {
  for (Performance& performance : performances) {
    Sequence bare;
    for (const Note& note : performance.sequence->notes)
      bare.notes.push_back({.onset_seconds = note.onset_seconds, .pitch = note.pitch});
    performance.sequence = std::make_shared<const Sequence>(std::move(bare));
  }
  return performances;
}

std::vector<Performance> scores_of(const std::string& set) {
  std::vector<Performance> scores = corpus::load(set);
  std::erase_if(scores, std::not_fn(corpus::is_score));
  return scores;
}

std::vector<Performance> held_out(const std::vector<corpus::Piece>& pieces) {
  std::vector<Performance> performances;
  for (const corpus::Piece& piece : pieces)
    for (const Performance& rendition : piece.renditions)
      if (piece.held_out && !corpus::is_score(rendition)) performances.push_back(rendition);
  return performances;
}

/// Sums over performances. An undefined measure counts as 0.
struct Totals {
  static constexpr std::array kNames{"F",
                                     "downbeat F",
                                     "CMLt",
                                     "AMLt",
                                     "rho",
                                     "F at the best level offered",
                                     "F given two beats",
                                     "mean confidence",
                                     "precision"};
  std::array<double, kNames.size()> measures{};
  std::array<double, kErrorNames.size()> losses{};

  void add(const Beats& reference, const BeatEvidence& evidence) {
    const LearnedTracking tracking = decode_beats(evidence);
    const Measures found = measure(reference, tracking.beats);
    const std::vector<double> truth = times_of(reference);
    double best = found.f_measure;
    for (const OtherLevel& other : tracking.other_levels)
      best = std::max(best, f_measure(truth, times_of(other.beats)));
    const double started =
        f_measure(truth, times_of(decode_beats(evidence, {.start = {{truth[0], truth[1]}}}).beats));
    double confidence = 0;
    for (const Beat& beat : tracking.beats) confidence += beat.confidence / tracking.beats.size();
    const std::array values{found.f_measure, found.downbeat_f, found.cmlt,     found.amlt, found.rho, best,
                            started,         confidence,       found.precision};
    for (std::size_t index = 0; index < values.size(); ++index)
      measures[index] += is_missing(values[index]) ? 0 : values[index];
    if (tracking.beats.size() < 2) return;
    const auto lost = losses_by_kind(truth, times_of(tracking.beats), evidence);
    for (std::size_t kind = 0; kind < lost.size(); ++kind) losses[kind] += lost[kind];
  }
};

void report(const char* name, const std::vector<Performance>& performances, Weights weights) {
  Totals totals;
  int own_maps = 0;
  for (const Performance& performance : performances) {
    const BeatEvidence evidence = learned::run_network(*performance.sequence, weights);
    totals.add(performance.annotated, evidence);
    own_maps += !learned::beats_from_own_map(*performance.sequence, evidence).empty();
  }
  std::printf("%s: %zu files, %d with a tempo map that carries the beat\n", name, performances.size(),
              own_maps);
  for (std::size_t index = 0; index < Totals::kNames.size(); ++index)
    std::printf("  %s\t%.3f\n", Totals::kNames[index], totals.measures[index] / performances.size());
  for (std::size_t kind = 0; kind < kErrorNames.size(); ++kind)
    std::printf("  F lost to %s\t%.3f\n", kErrorNames[kind], totals.losses[kind] / performances.size());
}

void report_speed(const std::vector<Performance>& performances) {
  const double start = corpus::cpu_seconds();
  for (const Performance& performance : performances) track_learned(*performance.sequence);
  std::printf("learned\t%.3f\n", corpus::cpu_seconds() - start);
}

}  // namespace
}  // namespace agogic

int main(int count, char** arguments) {
  using namespace agogic;
  const std::string_view mode = count > 1 ? arguments[1] : "";
  if (mode == "speed") {
    report_speed(performances_of(count > 2 ? arguments[2] : "asap/dev"));
  } else if (mode == "held-out" && count == 3) {
    const std::string bytes = load_file(arguments[2]).bytes;
    const std::vector<unsigned char> weights(bytes.begin(), bytes.end());
    report("asap/train", held_out(corpus::asap_training_pieces()), weights);
    report("pop909", held_out(corpus::pop_training_pieces()), weights);
  } else {
    for (const char* set : {"asap/dev", "vienna4x22", "pop909"})
      report(set, performances_of(set), learned::built_in_weights());
    report("asap/dev, onsets and pitches only", stripped(performances_of("asap/dev")),
           learned::built_in_weights());
    report("asap/dev, scores", scores_of("asap/dev"), learned::built_in_weights());
  }
}
