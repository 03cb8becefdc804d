#include "cli/loading.hpp"

#include <algorithm>
#include <iostream>

#include "cli/disk.hpp"
#include "cli/runner.hpp"
#include "core/base/error.hpp"
#include "core/project/project_file.hpp"
#include "core/report/table.hpp"

namespace agogic::cli {
namespace {

namespace fs = std::filesystem;

/// More files than this that are not for Agogic are told in one line.
constexpr std::size_t kForeignFilesNamed = 3;

template <typename Read>
auto naming_errors(const std::string& path, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(path + ": " + error.what());
  }
}

template <typename Value>
void overrule(Value& setting, const std::optional<Value>& given) {
  setting = given.value_or(setting);
}

void apply(const Arguments& arguments, PieceSettings& settings) {
  TimingOptions& timing = settings.timing;
  if (arguments.phrase_beats) {
    timing.phrases = {.beats = *arguments.phrase_beats};
    settings.use_phrase_file = false;
  }
  overrule(timing.phrases.start, arguments.phrase_start);
  overrule(timing.clusters, arguments.clusters);
  overrule(timing.smoothing_beats, arguments.smoothing_beats);
  overrule(timing.normalisation, arguments.normalisation);
  overrule(timing.covariance, arguments.covariance);
  overrule(timing.floor, arguments.floor);
  overrule(timing.seed, arguments.seed);
  overrule(settings.models.seed, arguments.seed);
  if (arguments.paper_smoothing) settings.models.smoothing = Smoothing::paper;
  if (arguments.score.empty()) return;
  settings.grid.is_score[fs::path(arguments.score).lexically_normal().generic_string()] = true;
  settings.grid.evidence = GridEvidence::kScore;
  settings.grid.keep_own_beats = false;
}

void apply(const Arguments& arguments, Settings& settings) {
  CheckOptions& trackers = settings.trackers;
  trackers.tracking = with_tracking_options(trackers.tracking, arguments);
  if (arguments.tracker) trackers.trackers = {*arguments.tracker};
  if (arguments.started) trackers.protocol = Protocol::kStarted;
  overrule(trackers.measuring.trim_seconds, arguments.trim_seconds);
  apply(arguments, settings.every_piece);
  for (auto& [id, piece] : settings.pieces) apply(arguments, piece);
}

}  // namespace

void tell(const std::string& subject, const std::string& message) {
  std::string line = "agogic: " + subject + ": " + message;
  // A name must not be able to steer the terminal.
  std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, '?');
  std::cerr << line << '\n';
}

Input load_input(const std::string& path) {
  const std::string name = fs::path(path).lexically_normal().generic_string();
  std::error_code error;
  const std::uint64_t size = fs::file_size(path, error);
  if (!error && refusal_unread(name, size)) return make_input({name}, size);
  return make_input({name, naming_errors(path, [&] { return load_file(path).bytes; })}, size);
}

std::vector<ColumnChoice> column_choices(const Arguments& arguments) {
  if (!arguments.column) return {};
  ColumnChoice choice = arguments.column_choice;
  choice.column = *arguments.column == 0 ? ColumnChoice::kEveryColumn : *arguments.column - 1;
  return {choice};
}

TrackOptions with_tracking_options(TrackOptions options, const Arguments& arguments) {
  if (arguments.paper_preset || arguments.salience) options.tracker = Tracker::kAgents;
  if (arguments.online) options.tracker = Tracker::kKalman;
  overrule(options.tracker, arguments.tracker);
  options.online |= arguments.online;
  if (arguments.paper_preset) options.preset = Preset::kPaper;
  if (arguments.salience) options.salience = arguments.salience;
  options.start = arguments.start;
  return options;
}

Project load_project(const Arguments& arguments, const std::vector<std::string>& paths) {
  Project project;
  std::vector<Input> inputs;
  const auto load = [&](const std::string& path) {
    try {
      inputs.push_back(load_input(path));
    } catch (const InputError& error) {
      if (paths.size() == 1 && path == paths.front()) throw;
      tell("skipped", error.what());
    }
  };
  for (const std::string& path : paths) {
    if (fs::is_directory(path)) {
      for (const fs::path& file : files_below(path))
        if (!is_project_file(file.string())) load(file.string());
    } else if (is_project_file(path)) {
      if (!project.inputs.empty()) throw InputError("Name one project file at a time.");
      project = naming_errors(path, [&] { return read_project(load_file(path).bytes); });
    } else {
      load(path);
    }
  }
  if (!arguments.score.empty()) inputs.push_back(load_input(arguments.score));
  add_inputs(project, std::move(inputs));
  std::ranges::copy(column_choices(arguments), std::back_inserter(project.column_choices));
  apply(arguments, project.settings);
  return project;
}

Outcome<Library> read_library(Board& board, const Project& project, const Arguments& arguments) {
  Outcome<Library> library;
  run_to_completion(board, arguments.threads, [&] { library = ask_library(board, project); });
  if (!library) throw InputError(library.error);
  const std::vector<Problem>& problems = library->collection.problems;
  const std::size_t foreign = std::ranges::count(problems, ProblemKind::kForeign, &Problem::kind);
  for (const Problem& problem : problems)
    if (problem.kind != ProblemKind::kForeign || foreign <= kForeignFilesNamed)
      tell(problem.path, problem.message);
  if (foreign > kForeignFilesNamed)
    tell("skipped", count_of(foreign, "file") + " that are neither MIDI nor beats.");
  if (library->pieces.empty()) throw InputError("No MIDI file or list of beats could be read.");
  return library;
}

}  // namespace agogic::cli
