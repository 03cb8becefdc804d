#include <doctest/doctest.h>

#include "core/pipeline/support.hpp"

using namespace agogic;

TEST_CASE("the codec gives back what it was given") {
  const Simulation simulation = simulate({.performances = 1});
  Project project = testing::project_of(simulation, 0);
  project.inputs.clear();
  project.corrections["a"] = {simulation.performances[0].annotated, {1.5}};
  project.settings.trackers.tracking.start = {1, 2};
  project.settings.pieces["a"].grid.is_score["b"] = true;
  const std::string bytes = codec::encode(project, simulation.performances[0].sequence);
  std::string_view in = bytes;
  CHECK(codec::take<Project>(in) == project);
  CHECK(codec::take<SharedSequence>(in)->notes.back().pitch ==
        simulation.performances[0].sequence->notes.back().pitch);
  CHECK(in.empty());
}

TEST_CASE("a board sends out no more jobs than it has slots, and each only once") {
  Board board;
  const auto pass = [&] {
    board.begin_pass(2);
    for (const ResultKey key : {1, 2, 3}) board.ask(key, [] { return SaveJob{}; });
    return board.end_pass(0);
  };
  const std::vector<Request> first = pass();
  CHECK(first.size() == 2);
  CHECK(board.workload().waiting == 3);
  CHECK(pass().empty());
  board.finished(first[0].key, run_job(first[0].job));
  CHECK(pass().size() == 1);
  CHECK(board.workload().waiting == 2);
  board.abandon();
  CHECK(pass().size() == 2);
}

TEST_CASE("a worker that fails costs one file, and the others go on") {
  const Project project = testing::project_of(simulate({.performances = 3}), 0);
  Board board;
  board.begin_pass(1);
  ask_library(board, project);
  board.failed(board.end_pass(0).front().key, "Out of memory.");
  Outcome<Library> library;
  testing::settle(board, 4, [&] { library = ask_library(board, project); });
  CHECK(library->collection.performances.size() == 2);
  REQUIRE(library->collection.problems.size() == 1);
  CHECK(library->collection.problems[0].path == "Simulated 01.mid");
  CHECK(library->collection.problems[0].message == "Out of memory.");
}
