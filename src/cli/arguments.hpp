#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/io/beat_writer.hpp"
#include "core/project/project.hpp"

namespace agogic::cli {

/// The command line. What is optional overrules a project file's settings only where it is given.
struct Arguments {
  std::vector<std::string> paths;
  std::string reference;
  unsigned threads = 1;

  std::optional<Tracker> tracker;
  bool online = false;
  bool paper_preset = false;
  std::optional<Salience> salience;
  std::optional<std::array<double, 2>> start;
  std::optional<BeatFormat> format;
  std::optional<int> column;  ///< From 1.
  ColumnChoice column_choice;

  std::optional<double> trim_seconds;
  bool started = false;
  bool header = true;
  std::optional<std::string> summary_by;
  std::vector<std::string> refit_paths;

  std::string score;
  std::string piece;
  std::optional<int> phrase_beats, phrase_start, clusters, smoothing_beats;
  std::optional<std::uint64_t> seed;
  std::optional<Normalisation> normalisation;
  std::optional<Covariance> covariance;
  std::optional<double> floor;
  bool paper_smoothing = false;
};

// Each command prints its result and returns the exit status. InputError is a refusal.
int print_notes(const Arguments& arguments);
int print_beats(const Arguments& arguments);
int print_evaluation(const Arguments& arguments);
int print_check(const Arguments& arguments);
int print_grid(const Arguments& arguments);
int print_analysis(const Arguments& arguments);

}  // namespace agogic::cli
