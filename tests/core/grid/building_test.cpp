#include "core/grid/building.hpp"

#include <algorithm>

#include <doctest/doctest.h>

#include "support/pianist.hpp"

using namespace agogic;
using namespace agogic::pianist;

namespace {

struct Recital {
  Take score = compose(96, 1);
  std::vector<Take> takes{play(score, {.seed = 1}), play(score, {.seed = 2, .slowness = 0.9}),
                          play(score, {.seed = 3, .slowness = 1.5})};
  std::vector<Performance> files{file_of("a.mid", takes[0]), file_of("b.mid", takes[1]),
                                 file_of("c.mid", takes[2])};

  GridResult build(const GridOptions& options = {}) const { return build_grid(files, options, {}); }

  void annotate(int index) { files[index] = annotated_file_of(files[index].path, takes[index]); }

  void check_rows(const GridResult& result, double tolerance = 0.04) const {
    REQUIRE(result.grid.rows.size() == takes.size());
    REQUIRE(result.grid.columns.size() == 96);
    for (std::size_t row = 0; row < takes.size(); ++row)
      CHECK(misses(result.grid.rows[row].seconds, takes[row].beats, tolerance) == 0);
    CHECK(result.grid.columns[94].bar == 24);
    CHECK(result.grid.columns[94].beat == 3);
  }
};

}  // namespace

TEST_CASE_FIXTURE(Recital, "own annotations are used as they are, with nothing to align") {
  for (const int index : {0, 1, 2}) annotate(index);
  files.push_back(file_of("z.mid", score));
  const GridPlan plan = plan_grid(files);
  CHECK(plan.to_align.empty());
  CHECK(plan.to_track.empty());
  CHECK(plan.available == std::vector{GridEvidence::kAnnotations, GridEvidence::kScore,
                                      GridEvidence::kOnePerformance, GridEvidence::kTracking});
  CHECK(build().evidence == GridEvidence::kAnnotations);
  check_rows(build(), 0);
  CHECK(build({.evidence = GridEvidence::kScore}).reference_id == "z.mid");
}

TEST_CASE_FIXTURE(Recital, "a score is recognised and is no row, unless the user says otherwise") {
  files.push_back(file_of("z.mid", score));
  const GridResult result = build();
  CHECK(result.evidence == GridEvidence::kScore);
  CHECK(result.explanation.contains("score z"));
  CHECK(result.remarks.empty());
  check_rows(result);

  const GridPlan plan = plan_grid(files, {.is_score = {{"z.mid", false}}});
  CHECK(plan.evidence == GridEvidence::kTracking);
  CHECK(plan.rows.size() == 4);
  CHECK(plan_grid(files, {.is_score = {{"b.mid", true}}}).reference == 1);
}

TEST_CASE_FIXTURE(Recital, "one annotated performance is carried to the others") {
  annotate(1);
  const GridResult result = build();
  CHECK(result.evidence == GridEvidence::kOnePerformance);
  CHECK(result.reference_id == "b.mid");
  check_rows(result);
  CHECK(result.grid.rows[1].seconds == times_of(takes[1].beats));

  files.push_back(file_of("z.mid", score));
  CHECK(build().evidence == GridEvidence::kScore);
  CHECK(build().grid.rows[1].seconds == times_of(takes[1].beats));
  CHECK(build({.keep_own_beats = false}).grid.rows[1].seconds != times_of(takes[1].beats));
  CHECK(build({.reference_id = "b.mid"}).evidence == GridEvidence::kOnePerformance);
}

TEST_CASE_FIXTURE(Recital, "an extra and a missing annotated beat shift no column") {
  for (const int index : {0, 1, 2}) annotate(index);
  Beats& beats = files[0].annotated;
  beats.erase(beats.begin() + 70);
  beats.insert(beats.begin() + 11, Beat{(beats[10].seconds + beats[11].seconds) / 2, 4});
  const GridResult result = build({.reference_id = "b.mid"});
  check_rows(result);
  CHECK(misses(result.grid.rows[0].seconds, takes[0].beats, 0) == 1);
}

TEST_CASE_FIXTURE(Recital, "an annotated performance with a cut is placed by its notes") {
  takes[0] = play(splice(score, {{0, 32}, {64, 96}}), {.transposition = 2});
  for (const int index : {0, 1, 2}) annotate(index);
  const GridResult result = build();
  CHECK(plan_grid(files).to_align == std::vector{0});
  const std::vector<double>& cells = result.grid.rows[0].seconds;
  CHECK(misses(cells, 0, takes[0].beats, 0, 32, 0) == 0);
  CHECK(misses(cells, 64, takes[0].beats, 32, 32, 0) == 0);
  REQUIRE(result.remarks.size() == 1);
  CHECK(result.remarks[0].text == "It is played 2 semitones higher. It leaves 32 beats of the grid empty.");
}

TEST_CASE_FIXTURE(Recital, "a list of beats that does not fit is set aside with the reason") {
  for (const int index : {0, 1, 2})
    files[index] = beat_list_of(files[index].name + ".txt", takes[index].beats);
  files[2].annotated.pop_back();
  const GridResult result = build();
  CHECK(result.grid.rows.size() == 2);
  REQUIRE(result.set_aside.size() == 1);
  CHECK(result.set_aside[0].id == "c.txt");
  CHECK(result.set_aside[0].text.contains("95 beats where the grid has 96"));
}

TEST_CASE_FIXTURE(Recital, "other music and silence are set aside") {
  annotate(0);
  files.push_back(file_of("other.mid", play(compose(96, 2))));
  files.push_back(file_of("silent.mid", {}));
  const GridResult result = build();
  check_rows(result);
  REQUIRE(result.set_aside.size() == 2);
  CHECK(result.set_aside[0].text.contains("other music"));
  CHECK(result.set_aside[1].text.contains("no pitched notes"));
}

TEST_CASE_FIXTURE(Recital, "unaided, the majority corrects each performance's tracking") {
  const BeatSource tracker = [&](const Performance& file) {
    const int index = file.name[0] - 'a';
    Beats beats;
    for (int beat = 0; beat < 96; ++beat) {
      // In its own third of the piece each goes wrong: at half speed, off the beat, or in the wrong bars.
      const bool astray = beat / 32 == index && beat % 32 >= 4 && beat % 32 < 28;
      Beat tracked = takes[index].beats[beat];
      if (astray && index == 0 && beat % 2 == 1) continue;
      if (astray && index == 1)
        tracked.seconds = (tracked.seconds + takes[index].beats[beat + 1].seconds) / 2;
      if (astray && index == 2) tracked.position = 1 + beat % 3;
      beats.push_back(tracked);
    }
    return beats;
  };
  std::vector<double> shares;
  const GridResult result = build_grid(files, {}, tracker, [&](double share) { shares.push_back(share); });
  CHECK(result.evidence == GridEvidence::kTracking);
  check_rows(result);
  CHECK(shares == std::vector{0.2, 0.4, 0.6, 0.8, 1.0});

  std::ranges::reverse(files);
  CHECK(build_grid(files, {}, tracker).grid.rows[2].seconds == result.grid.rows[0].seconds);
}

TEST_CASE_FIXTURE(Recital, "a file alone gives one row") {
  files.resize(1);
  takes.resize(1);
  check_rows(build_grid(files, {}, [&](const Performance&) { return takes[0].beats; }), 0);
  CHECK(build_grid(files, {}, [](const Performance&) { return Beats{}; }).set_aside.size() == 1);
  annotate(0);
  check_rows(build(), 0);
  files = {file_of("z.mid", score)};
  takes = {score};
  check_rows(build(), 1e-9);
  CHECK(build_grid({}, {}, {}).grid.rows.empty());
}

TEST_CASE_FIXTURE(Recital, "a sequenced rendition with a tempo for each beat is a row and gives the beats") {
  Take rendition = score;
  std::vector<TempoChange>& tempi = rendition.sequence.tempo_map.tempi;
  for (int beat = 1; beat < 96; ++beat) tempi.push_back({1.0 * beat, beat * kBeatSeconds, kBeatSeconds});
  files.push_back(file_of("z.mid", rendition));
  takes.push_back(rendition);
  CHECK(build().evidence == GridEvidence::kScore);
  check_rows(build());
}

TEST_CASE("a table's empty cells stay in their columns") {
  std::vector<Performance> files{beat_list_of("t.csv", {{1, 3}, {2, 1}, {4, 3}}),
                                 beat_list_of("t.csv", {{5, 1}, {6, 2}, {7, 3}, {8, 1}})};
  files[0].id += "#1";
  files[0].table_rows = {0, 1, 3};
  files[1].table_rows = {1, 2, 3, 4};
  const BeatGrid grid = build_grid(files, {}, {}).grid;
  REQUIRE(grid.columns.size() == 5);
  CHECK((grid.columns[0].bar == 0 && grid.columns[0].beat == 3));
  CHECK((grid.columns[4].bar == 2 && grid.columns[4].beat == 1));
  CHECK((is_missing(grid.rows[0].seconds[2]) && grid.rows[0].seconds[3] == 4 &&
         is_missing(grid.rows[0].seconds[4])));
  CHECK((is_missing(grid.rows[1].seconds[0]) && grid.rows[1].seconds[4] == 8));
}

TEST_CASE("without downbeats, the bar is guessed from the timing and said to be a guess") {
  for (const int length : {3, 4}) {
    Beats beats{{0}};
    for (int beat = 0; beat < 48; ++beat)
      beats.push_back({beats.back().seconds + (beat % length == 1 ? 0.7 : 0.5)});
    const GridResult result = build_grid(std::vector{beat_list_of("a.txt", beats)}, {}, {});
    CHECK_FALSE(result.bars_known);
    CHECK(result.explanation.contains("guess"));
    CHECK(result.grid.columns[12].bar == 1 + 12 / length);
  }
}
