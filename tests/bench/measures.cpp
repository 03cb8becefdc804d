// Speed of the beat measures: processor seconds to score the agents' beats on all of asap/dev.
// Usage: bench_measures speed
#include "core/metrics/measures.hpp"

#include <cstdio>

#include "core/beats/tracking.hpp"
#include "support/corpus.hpp"

int main() {
  using namespace agogic;
  constexpr int kRepeats = 10;
  std::vector<Performance> performances = corpus::load("asap/dev");
  std::erase_if(performances, corpus::is_score);
  std::vector<Beats> tracked;
  tracked.reserve(performances.size());
  for (const Performance& performance : performances)
    tracked.push_back(track(*performance.sequence, {.tracker = Tracker::kAgents}));

  const double begun = corpus::cpu_seconds();
  for (int repeat = 0; repeat < kRepeats; ++repeat)
    for (std::size_t i = 0; i < tracked.size(); ++i) measure(performances[i].annotated, tracked[i]);
  std::printf("measures\t%.4f\n", (corpus::cpu_seconds() - begun) / kRepeats);
}
