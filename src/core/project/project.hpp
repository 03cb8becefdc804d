// All that a user has given: files, corrections and settings. Every result follows from it.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/check/check.hpp"
#include "core/grid/adjustment.hpp"
#include "core/grid/plan.hpp"
#include "core/io/document.hpp"
#include "core/models/comparison.hpp"
#include "core/timing/options.hpp"

namespace agogic {

struct Input {
  std::string path;
  std::string key;         ///< A hash of the bytes, under which they are stored.
  std::uint64_t size = 0;  ///< Of the file. One that `refusal_unread` refuses has no bytes.
  std::string address;     ///< Where it was fetched from, if it was.
  std::shared_ptr<const std::string> bytes;

  bool operator==(const Input&) const = default;
};

Input make_input(File file, std::uint64_t size, std::string address = "");

/// A performance's beats as the user has left them.
struct Correction {
  Beats beats;
  std::vector<double> fixed_seconds;  ///< The beats that the user placed, which re-tracking keeps.

  bool operator==(const Correction&) const = default;
};

struct PieceSettings {
  GridOptions grid;
  GridAdjustment adjustment;
  TimingOptions timing;
  ModelOptions models;
  bool use_phrase_file = true;  ///< Whether a file of phrase boundaries overrules `timing.phrases`.

  bool operator==(const PieceSettings&) const = default;
};

struct Settings {
  /// `tracking.tracker` is the tracker that is shown, and that a grid with no other evidence uses.
  CheckOptions trackers;
  PieceSettings every_piece;
  /// Pieces have no lasting identity, so settings of its own are filed under the id of one of its members.
  std::map<std::string, PieceSettings> pieces;

  bool operator==(const Settings&) const = default;
};

struct Project {
  std::vector<Input> inputs;  ///< By path; no two have the same.
  std::vector<ColumnChoice> column_choices;
  std::map<std::string, Correction> corrections;  ///< By Performance::id.
  std::vector<std::string> removed;               ///< The ids of performances that the user has taken out.
  Settings settings;

  bool operator==(const Project&) const = default;
};

/// Adds files that came together, less litter and those that the project has. If any has the path of a
/// different file, they all go into a new folder, so that none is lost and pairs stay together.
void add_inputs(Project& project, std::vector<Input> inputs);

}  // namespace agogic
