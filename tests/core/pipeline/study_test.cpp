#include <doctest/doctest.h>

#include "core/align/score.hpp"
#include "core/pipeline/check_study.hpp"
#include "core/pipeline/performance_study.hpp"
#include "core/pipeline/piece_tables.hpp"
#include "core/pipeline/support.hpp"
#include "core/timing/warp.hpp"

using namespace agogic;

namespace {

struct Run {
  Board board;
  Outcome<Library> library;
  PieceStudy study;

  std::map<JobKind, int> operator()(const Project& project, std::size_t slots = 4) {
    return testing::settle(board, slots, [&] {
      library = ask_library(board, project);
      if (library) study = study_piece(board, project, *library, 0, Depth::kModels, false);
    });
  }
};

}  // namespace

TEST_CASE("one annotation is carried to the other performances, and a change redoes only what follows it") {
  const Simulation simulation = simulate({.performances = 6});
  Project project = testing::project_of(simulation, 1);
  project.settings.every_piece.timing.clusters = 2;
  const Project original = project;
  Run run;
  CHECK(run(project)[JobKind::kAlign] == 5);
  CHECK(run.study.grid->built.evidence == GridEvidence::kOnePerformance);
  const std::vector<double>& carried = run.study.grid->grid.rows[4].seconds;
  CHECK(f_measure(times_of(simulation.performances[4].annotated), carried) > 0.98);
  CHECK(headline_table(*run.study.comparison).rows.size() == 4);

  project.settings.every_piece.models.seed = 2;
  CHECK(run(project) == std::map<JobKind, int>{{JobKind::kModels, 1}});

  project.corrections["Simulated 01.mid"].beats = simulation.performances[0].annotated;
  project.corrections["Simulated 01.mid"].beats.pop_back();
  CHECK(run(project) ==
        std::map<JobKind, int>{{JobKind::kGrid, 1}, {JobKind::kTiming, 1}, {JobKind::kModels, 1}});
  CHECK(run.study.grid->grid.columns.size() == simulation.grid.columns.size() - 1);

  CHECK(run(original).empty());  // An undo.
}

TEST_CASE("the number of workers changes no result") {
  const Project project = testing::project_of(simulate({.performances = 10}), 10);
  Run one;
  Run many;
  one(project, 1);
  many(project, 16);
  const Timing direct = analyse_timing(one.study.grid->grid);
  for (const Run* run : {&one, &many}) {
    CHECK(run->study.timing->labels == direct.labels);
    CHECK(run->study.timing->log_likelihood == direct.log_likelihood);
  }
}

TEST_CASE("a file of phrase boundaries gives the phrases") {
  Project project = testing::project_of(simulate({.performances = 5}), 5);
  add_inputs(project, {testing::input_of("phrases.csv", "bar\n1\n9\n13\n25\n")});
  project.settings.every_piece.timing.clusters = 1;
  Run run;
  run(project);
  std::vector<int> firsts;
  for (const Phrase& phrase : run.study.timing->phrases) firsts.push_back(phrase.first);
  CHECK(firsts == std::vector{0, 24, 36, 72});
  CHECK(run.study.timing->phrases.back().last == 96);
}

TEST_CASE("a performance's working beats are its correction, else its annotation, else the grid's") {
  Project project = testing::project_of(simulate({.performances = 3}), 2);
  project.corrections["Simulated 02.mid"].beats = {{1}, {2}, {3}};
  Run run;
  run(project);
  const auto origin = [&](int index) {
    return ask_working_beats(run.board, project, *run.library, run.study, index).origin;
  };
  CHECK(origin(0) == BeatOrigin::kAnnotated);
  CHECK(origin(1) == BeatOrigin::kCorrected);
  CHECK(origin(2) == BeatOrigin::kGrid);
}

TEST_CASE("carried beats replace annotations if asked, but never a correction") {
  const Simulation simulation = simulate({.performances = 3});
  Project project = testing::project_of(simulation, 3);
  project.settings.every_piece.grid = {{}, GridEvidence::kOnePerformance, "Simulated 01.mid", false};
  Beats& corrected = project.corrections["Simulated 02.mid"].beats = simulation.performances[1].annotated;
  corrected[10].seconds += 0.05;
  Run run;
  run(project);
  CHECK(run.study.grid->grid.rows[1].seconds[10] == corrected[10].seconds);
  CHECK(ask_working_beats(run.board, project, *run.library, run.study, 2).origin == BeatOrigin::kGrid);
}

TEST_CASE("a corrected annotation keeps its correction when its MIDI file is added") {
  Project project = testing::project_of(simulate({.performances = 1}), 1);
  project.corrections["Simulated 01.beats"].beats = {{1}, {2}};
  Run run;
  run(project);
  follow_pairings(project, *run.library);
  CHECK(project.corrections == std::map<std::string, Correction>{{"Simulated 01.mid", {{{1}, {2}}}}});
}

TEST_CASE("a table's performances keep the order of its columns") {
  Project project;
  add_inputs(
      project,
      {testing::input_of(
          "t.csv",
          "bar,beat,p2,p10,p1\n1,1,1.1,1.2,1.3\n1,2,2.1,2.3,2.5\n1,3,3.0,3.3,3.4\n2,1,4.2,4.4,4.5\n")});
  Run run;
  run(project);
  CHECK(to_csv(grid_table(run.study.grid->grid)).starts_with("bar,beat,p2,p10,p1\n"));
}

TEST_CASE("a score is checked, but is left out of the summary") {
  Project project = testing::project_of(simulate({.performances = 2}), 2);
  const Sequence score = simulated_score();
  add_inputs(project, {testing::input_of("A score.mid", write_midi(score, beats_from_tempo_map(score)))});
  project.settings.trackers.trackers = {Tracker::kAgents};
  Run run;
  run(project);
  CheckStudy study;
  testing::settle(run.board, 4, [&] { study = study_check(run.board, project, *run.library); });
  const CheckReport report = report_of(study, *run.library);
  CHECK(report.rows.back().name == "A score");
  CHECK(summary_of(report, group_labels(report, *run.library, "all"), MeasureKind::kF).all.rows == 2);
}

TEST_CASE("a truncated file is named as incomplete") {
  const std::string midi = write_midi(*simulate({.performances = 1}).performances[0].sequence);
  Project project;
  add_inputs(project, {testing::input_of("cut.mid", midi.substr(0, midi.size() / 8))});
  Run run;
  run(project);
  CHECK(grid_table(run.study.grid->grid).columns.back().title == "cut (incomplete)");
}

TEST_CASE("a warp is linear between the beats that both have") {
  const Warp warp(std::vector{1.0, 2.0, kMissing, 4.0}, std::vector{10.0, 12.0, 13.0, 13.0});
  CHECK(warp(1.5) == 11);
  CHECK(warp(3) == 12.5);
  CHECK(warp(0) == 9);
  CHECK(warp(5) == 14);
}
