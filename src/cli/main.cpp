// The command line: its forms, and its exit statuses.
#include <iostream>
#include <thread>

#include <CLI/CLI.hpp>

#include "cli/arguments.hpp"
#include "core/base/error.hpp"
#include "core/project/stored_names.hpp"

namespace agogic::cli {
namespace {

constexpr int kRefused = 1;
constexpr int kWrongUsage = 2;

template <typename Target, typename Enum>
CLI::Option* add_choice(CLI::App* command, const std::string& flag, Target& target,
                        const EnumNames<Enum>& names, const std::string& help) {
  std::map<std::string, Enum> values;
  for (const auto& [value, name] : names) values.emplace(name, value);
  return command
      ->add_option_function<std::string>(
          flag, [&target, values](const std::string& name) { target = values.at(name); }, help)
      ->check(CLI::IsMember(values));
}

void add_tracking_options(CLI::App* command, Arguments& arguments) {
  add_choice(command, "--tracker", arguments.tracker, stored_names(Tracker{}),
             "The tracker (default: learned)");
  command->add_flag("--online", arguments.online, "Kalman's filter, which never looks ahead");
  command->add_flag("--paper", arguments.paper_preset, "The agents with their published constants");
  add_choice(command, "--salience", arguments.salience, stored_names(Salience{}),
             "How the agents and Kalman weigh events");
}

void add_reading_options(CLI::App* command, Arguments& arguments) {
  auto* column = command
                     ->add_option("--column", arguments.column,
                                  "The column that holds the beats, from 1; 0 for every column")
                     ->check(CLI::NonNegativeNumber);
  add_choice(command, "--unit", arguments.column_choice.unit, stored_names(TimeUnit{}), "That column's unit")
      ->needs(column);
  command->add_option("--sample-rate", arguments.column_choice.sample_rate, "For --unit frames")
      ->check(CLI::PositiveNumber)
      ->needs(column);
}

void add_collection_options(CLI::App* command, Arguments& arguments) {
  command->add_option("FILE", arguments.paths, "Files, folders and zips, or a project file")->required();
  command->add_option("--threads", arguments.threads, "Threads to use (default: every core)")
      ->check(CLI::Range(1, 1024));
  add_tracking_options(command, arguments);
  add_reading_options(command, arguments);
}

void add_grid_options(CLI::App* command, Arguments& arguments) {
  add_collection_options(command, arguments);
  command->add_option("--score", arguments.score,
                      "A score MIDI file, whose beats are carried to the performances");
  command->add_option("--piece", arguments.piece,
                      "The title of the piece to use, where the files hold several");
}

void add_timing_options(CLI::App* command, Arguments& arguments) {
  command->add_option("--phrase-beats", arguments.phrase_beats, "Beats in a phrase (default: four bars)")
      ->check(CLI::PositiveNumber);
  command->add_option("--phrase-start", arguments.phrase_start, "Beats before the first phrase")
      ->check(CLI::NonNegativeNumber);
  command
      ->add_option("--clusters", arguments.clusters, "The number of clusters (default: by cross-validation)")
      ->check(CLI::PositiveNumber);
  command->add_option("--seed", arguments.seed, "Of the mixture and the splits");
  add_choice(command, "--normalisation", arguments.normalisation, stored_names(Normalisation{}),
             "Of each phrase's tempo");
  add_choice(command, "--covariance", arguments.covariance, stored_names(Covariance{}), "Of the clusters");
  command->add_option("--floor", arguments.floor, "Added to each variance (default: 0.001)");
  command->add_option("--smooth", arguments.smoothing_beats,
                      "The width in beats of a moving average over the tempo");
  command->add_flag("--paper-smoothing", arguments.paper_smoothing,
                    "The paper's equation 3, whose models do not sum to 1");
}

int run(int argc, char** argv) {
  Arguments arguments{.threads = std::max(std::thread::hardware_concurrency(), 1U)};
  CLI::App app("Beats, Tempo Variegation Maps and models of expressive timing, from performance MIDI files.",
               "agogic");
  app.set_version_flag("--version", AGOGIC_VERSION);
  app.require_subcommand(1);
  int status = 0;
  const auto add = [&](const char* name, const char* help, int (*command)(const Arguments&)) {
    return app.add_subcommand(name, help)->callback([&, command] { status = command(arguments); });
  };

  add("notes", "A line for each note: onset, length, pitch, velocity", print_notes)
      ->add_option("FILE", arguments.paths)
      ->required()
      ->expected(1);

  auto* beats = add("beats", "A line for each beat: time, and position in the bar", print_beats);
  beats->add_option("FILE", arguments.paths, "A MIDI file to track, or an annotation")
      ->required()
      ->expected(1);
  add_tracking_options(beats, arguments);
  add_reading_options(beats, arguments);
  beats
      ->add_option_function<std::array<double, 2>>(
          "--start", [&](const auto& times) { arguments.start = times; },
          "The first two beats, in seconds: T1,T2")
      ->delimiter(',');
  using enum BeatFormat;
  add_choice(beats, "--format", arguments.format,
             EnumNames<BeatFormat>{{kSonicVisualiserCsv, "csv"},
                                   {kSonicVisualiserLayer, "svl"},
                                   {kAudacity, "audacity"},
                                   {kJams, "jams"}},
             "For another program");

  auto* evaluate =
      add("evaluate", "The measures of an estimate against a reference, as JSON", print_evaluation);
  evaluate->add_option("REFERENCE", arguments.reference)->required();
  evaluate->add_option("ESTIMATE", arguments.paths, "Beats, or a MIDI file to track")
      ->required()
      ->expected(1);
  add_tracking_options(evaluate, arguments);

  auto* check = add("check", "The data-set check, as CSV with a row for each performance", print_check);
  add_collection_options(check, arguments);
  check->add_flag("--started", arguments.started, "Give the trackers the first two annotated beats");
  check->add_flag("!--no-header", arguments.header, "For joining the outputs over parts of a collection");
  check->add_option(
      "--summary", arguments.summary_by,
      "Print ρ by group instead: all, piece, folder, top-folder, name-start, name-end or a metadata column");
  check->add_option("--refit", arguments.refit_paths,
                    "First fit the Kalman tracker to these annotated files");
  for (auto* command : {evaluate, check})
    command
        ->add_option("--trim", arguments.trim_seconds, "Ignore beats before this many seconds (default: 0)")
        ->check(CLI::NonNegativeNumber);

  add_grid_options(add("grid", "The beat grid of one piece, as CSV", print_grid), arguments);
  auto* analyse =
      add("analyse", "The timing clusters and model scores of one piece, as JSON", print_analysis);
  add_grid_options(analyse, arguments);
  add_timing_options(analyse, arguments);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kWrongUsage;
  }
  if (!std::cout.flush()) throw InputError("The output could not be written.");
  return status;
}

}  // namespace
}  // namespace agogic::cli

int main(int argc, char** argv) {
  try {
    return agogic::cli::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "agogic: " << error.what() << '\n';
    return agogic::cli::kRefused;
  }
}
