#pragma once

#include "core/io/beat_writer.hpp"
#include "core/io/midi_writer.hpp"
#include "core/pipeline/board.hpp"
#include "core/pipeline/piece_study.hpp"
#include "core/simulate/simulate.hpp"

namespace agogic::testing {

/// Repeats a pass, running its jobs, until it waits for nothing. Returns how many jobs of each kind ran.
template <typename Pass>
std::map<JobKind, int> settle(Board& board, std::size_t slots, Pass pass) {
  std::map<JobKind, int> counts;
  do {
    board.begin_pass(slots);
    pass();
    for (const Request& request : board.end_pass(1 << 26)) {
      ++counts[static_cast<JobKind>(request.job.front())];
      board.finished(request.key, run_job(request.job));
    }
  } while (board.workload().waiting > 0);
  return counts;
}

inline Input input_of(const std::string& path, const std::string& bytes) {
  return make_input({path, bytes}, bytes.size());
}

/// The first `annotated` performances have their beats beside them.
inline Project project_of(const Simulation& simulation, std::size_t annotated) {
  std::vector<Input> inputs;
  for (const Performance& performance : simulation.performances) {
    inputs.push_back(input_of(performance.name + ".mid", write_midi(*performance.sequence)));
    if (&performance < simulation.performances.data() + annotated)
      inputs.push_back(
          input_of(performance.name + ".beats", write_beats(performance.annotated, BeatFormat::kPlain)));
  }
  Project project;
  add_inputs(project, inputs);
  return project;
}

}  // namespace agogic::testing
