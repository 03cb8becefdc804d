// Accuracy and speed of the learned tracker, from the notes alone.
//
//   bench_learned                    the three evaluation sets
//   bench_learned held-out WEIGHTS   the works that `scripts/train-tracker --hold-out` leaves out
//   bench_learned speed              processor seconds for asap/dev
#include <cstdio>
#include <string_view>

#include "cli/disk.hpp"
#include "core/base/statistics.hpp"
#include "core/learned/network.hpp"
#include "core/learned/tracker.hpp"
#include "core/metrics/measures.hpp"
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

std::vector<Performance> held_out(const std::vector<corpus::Piece>& pieces) {
  std::vector<Performance> performances;
  for (const corpus::Piece& piece : pieces)
    for (const Performance& rendition : piece.renditions)
      if (piece.held_out && !corpus::is_score(rendition)) performances.push_back(rendition);
  return performances;
}

/// An undefined measure counts as 0.
void report(const char* name, const std::vector<Performance>& performances, Weights weights) {
  std::vector<Measures> results;
  std::array<int, kLevelCount> levels{};
  for (const Performance& performance : performances) {
    const LearnedTracking tracking = decode_beats(learned::run_network(*performance.sequence, weights));
    results.push_back(measure(performance.annotated, tracking.beats));
    ++levels[static_cast<int>(results.back().level)];
  }
  const auto average = [&](double Measures::* field) {
    double sum = 0;
    for (const Measures& result : results) sum += is_missing(result.*field) ? 0 : result.*field;
    return sum / results.size();
  };
  std::printf("%s (%zu)\tF %.3f\tdownbeat F %.3f\tCMLt %.3f\tAMLt %.3f\trho %.1f\tlevels:", name,
              results.size(), average(&Measures::f_measure), average(&Measures::downbeat_f),
              average(&Measures::cmlt), average(&Measures::amlt), average(&Measures::rho));
  for (int level = 0; level < kLevelCount; ++level)
    if (levels[level] > 0)
      std::printf(" %s %d", std::string(name_of(static_cast<Level>(level))).c_str(), levels[level]);
  std::puts("");
}

void report_speed() {
  const std::vector<Performance> performances = performances_of("asap/dev");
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
    report_speed();
  } else if (mode == "held-out" && count == 3) {
    const std::string bytes = load_file(arguments[2]).bytes;
    const std::vector<unsigned char> weights(bytes.begin(), bytes.end());
    report("asap/train", held_out(corpus::asap_training_pieces()), weights);
    report("pop909", held_out(corpus::pop_training_pieces()), weights);
  } else {
    for (const char* set : {"asap/dev", "vienna4x22", "pop909"})
      report(set, performances_of(set), learned::built_in_weights());
  }
}
