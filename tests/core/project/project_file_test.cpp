#include "core/project/project_file.hpp"

#include <doctest/doctest.h>

#include "cli/disk.hpp"
#include "core/base/error.hpp"
#include "core/io/zip.hpp"
#include "core/pipeline/support.hpp"

using namespace agogic;
using testing::input_of;

namespace {

/// Every field differs from its default, so that a field that is lost shows.
Project full_project() {
  Project project;
  add_inputs(project, {make_input({"Dvořák/a.txt", "1\n2\n3\n"}, 6, "https://example.org/a.txt")});
  project.column_choices = {{2, TimeUnit::kFrames, 48000, "b.csv"}};
  project.corrections["Dvořák/a.txt"] = {{{1.125, 3, 0.5F}, {2.0000000001, 1, 1}}, {1.125}};
  project.removed = {"c.mid"};
  const KalmanModel model{0.1, 0.2, 0.3, {0.4, 0.5}, {0.6, 0.7}, {0.8, 0.9}, 0.01, 0.02};
  project.settings.trackers = {
      {Tracker::kKalman},
      Protocol::kStarted,
      {Tracker::kKalman, true, {{1, 2}}, Preset::kPaper, Salience::kMultiplicative, {{model, model}}, {{4}}},
      {5, 0.05}};
  project.settings.every_piece.timing.clusters = 3;
  project.settings.pieces["Dvořák/a.txt"] = {
      {{{"s.mid", true}}, GridEvidence::kOnePerformance, "r.mid", false},
      {true, 1, -1, 3},
      {{2, 6, 1, {0, 4, 9}, {"A", "B"}},
       Normalisation::z_score,
       3,
       Covariance::shared,
       0.01,
       2,
       9,
       4,
       3,
       18446744073709551615U},
      {Smoothing::paper, 50, 7},
      false};
  return project;
}

void check_same(Project read, const Project& expected) {
  REQUIRE(read.inputs.size() == expected.inputs.size());
  CHECK(*read.inputs[0].bytes == *expected.inputs[0].bytes);
  read.inputs[0].bytes = expected.inputs[0].bytes;
  CHECK(read == expected);
}

}  // namespace

TEST_CASE("a project file reopens whole") {
  check_same(read_project(write_project(full_project())), full_project());
}

// A released format's file is never edited. If this fails, keep the old name or migrate it.
TEST_CASE("a manifest of format 1 opens whole") {
  const Project expected = full_project();
  const std::string manifest = load_file(AGOGIC_TESTS_DIR "/core/project/format-1.json").bytes;
  check_same(read_manifest(manifest, {{expected.inputs[0].key, expected.inputs[0].bytes}}), expected);
}

TEST_CASE("a newer or damaged project file is refused with the cause") {
  const auto read = [](const std::string& manifest) {
    return read_project(write_zip({{"project.json", manifest}}));
  };
  CHECK_THROWS_WITH_AS(read(R"({"version": 2, "inputs": 7})"), doctest::Contains("newer Agogic"), InputError);
  CHECK_THROWS_WITH_AS(read(R"({"version": 1, "inputs": [{"path": "a.mid"}]})"), doctest::Contains("a.mid"),
                       InputError);
  CHECK_THROWS_WITH_AS(read(R"({"version": 1, "corrections": {"a": {"beats": [[2,0,1],[1,0,1]]}}})"),
                       doctest::Contains("out of order"), InputError);
  CHECK_THROWS_WITH_AS(read(R"({"version": 1, "settings": {"trackers": {"protocol": "x"}}})"),
                       doctest::Contains("\"x\""), InputError);
  CHECK_THROWS_AS(read("{"), InputError);
  CHECK_THROWS_AS(read(std::string(100000, '[')), InputError);
  CHECK_THROWS_AS(read_project("MThd"), InputError);
}

TEST_CASE("a link holds only the settings that were changed") {
  Settings settings;
  CHECK(write_changed_settings(settings) == "{}");
  settings.every_piece.timing.clusters = 8;
  CHECK(write_changed_settings(settings) == R"({"every_piece":{"timing":{"clusters":8}}})");
  CHECK(read_settings(write_changed_settings(full_project().settings)) == full_project().settings);
}

TEST_CASE("adding files loses none, repeats none, and keeps pairs together") {
  Project project;
  add_inputs(project, {input_of("a.mid", "1"), input_of("a.txt", "2"), input_of(".DS_Store", "")});
  add_inputs(project, {input_of("a.mid", "1")});
  add_inputs(project, {input_of("a.mid", "3"), input_of("a.txt", "2"), input_of("a.mid", "4")});
  std::vector<std::string> paths;
  paths.reserve(project.inputs.size());
  for (const Input& input : project.inputs) paths.push_back(input.path);
  CHECK(paths ==
        std::vector<std::string>{"a.mid", "a.txt", "added 2/a.mid", "added 2/a.txt", "added 3/a.mid"});
}
