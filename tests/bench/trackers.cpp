// Accuracy and speed of the agents and the Kalman tracker.
// Usage: bench_trackers FOLDER [FILTER]   mean measures on a data set, for the variants whose name has FILTER
//        bench_trackers speed             processor seconds for all of asap/dev
#include <cstdio>
#include <span>
#include <string>
#include <vector>

#include "core/check/check.hpp"
#include "support/corpus.hpp"

namespace agogic {
namespace {

struct Variant {
  std::string name;
  TrackOptions options;
};

std::vector<Variant> variants() {
  std::vector<Variant> all{{"agents", {.tracker = Tracker::kAgents}},
                           {"kalman", {.tracker = Tracker::kKalman}},
                           {"kalman on-line", {.tracker = Tracker::kKalman, .online = true}},
                           {"learned", {.tracker = Tracker::kLearned}},
                           {"paper", {.tracker = Tracker::kAgents, .preset = Preset::kPaper}}};
  for (const Salience salience : std::span(kSaliences).subspan(1))
    all.push_back(
        {"salience " + std::string(name_of(salience)), {.tracker = Tracker::kAgents, .salience = salience}});
  return all;
}

std::vector<Performance> load(const std::string& folder) {
  std::vector<Performance> performances = corpus::load(folder);
  std::erase_if(performances, corpus::is_score);
  if (folder == "pop909")
    performances.erase(performances.begin(), performances.begin() + 250);  // Trained on.
  return performances;
}

/// An undefined measure counts as 0, as it does in the figures of other trackers.
void report(const std::vector<Performance>& performances, const Variant& variant, bool started) {
  constexpr std::array kShown{&Measures::f_measure, &Measures::rho, &Measures::cmlt, &Measures::amlt,
                              &Measures::downbeat_f};
  std::array<double, kShown.size()> sums{};
  int without_beats = 0;
  const double begun = corpus::cpu_seconds();
  for (const Performance& performance : performances) {
    const TrackOptions options = track_options_for(
        performance, variant.options.tracker,
        {.protocol = started ? Protocol::kStarted : Protocol::kInduced, .tracking = variant.options});
    const Beats beats = track(*performance.sequence, options);
    const Measures measures = measure(performance.annotated, beats);
    for (std::size_t i = 0; i < kShown.size(); ++i)
      sums[i] += is_missing(measures.*kShown[i]) ? 0 : measures.*kShown[i];
    without_beats += beats.empty();
  }
  std::printf("%-40s %-8s", variant.name.c_str(), started ? "started" : "unaided");
  for (const double sum : sums) std::printf(" %7.3f", sum / performances.size());
  std::printf(" %7d %7.1f\n", without_beats, 1000 * (corpus::cpu_seconds() - begun) / performances.size());
}

void report_speed() {
  const std::vector<Performance> performances = load("asap/dev");
  for (const Tracker tracker : {Tracker::kAgents, Tracker::kKalman}) {
    const double begun = corpus::cpu_seconds();
    for (const Performance& performance : performances) track(*performance.sequence, {.tracker = tracker});
    std::printf("%s\t%.4f\n", std::string(name_of(tracker)).c_str(), corpus::cpu_seconds() - begun);
  }
}

}  // namespace
}  // namespace agogic

int main(int argc, char** argv) {
  using namespace agogic;
  const std::string folder = argc > 1 ? argv[1] : "asap/dev";
  if (folder == "speed") {
    report_speed();
    return 0;
  }
  const std::vector<Performance> performances = load(folder);
  std::printf("%49s %7s %7s %7s %7s %7s %7s %7s\n", "", "F", "rho", "CMLt", "AMLt", "down F", "empty", "ms");
  for (const Variant& variant : variants())
    if (variant.name.contains(argc > 2 ? argv[2] : ""))
      for (const bool started : {false, true}) report(performances, variant, started);
}
