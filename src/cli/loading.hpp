// From the command line to a project.
#pragma once

#include "cli/arguments.hpp"
#include "core/pipeline/library.hpp"

namespace agogic::cli {

/// Writes a line on standard error.
void tell(const std::string& subject, const std::string& message);

/// Throws InputError, with the file's name, if it cannot be read. One that is refused unread has no bytes.
Input load_input(const std::string& path);

/// The answer to an ambiguous table that the command line gives, if any.
std::vector<ColumnChoice> column_choices(const Arguments& arguments);

/// The files, with what is in the folders, or a project file; and the command line's settings over its own.
Project load_project(const Arguments& arguments, const std::vector<std::string>& paths);

TrackOptions with_tracking_options(TrackOptions options, const Arguments& arguments);

/// Reads the project's files and tells their problems. Throws InputError if none holds a performance.
Outcome<Library> read_library(Board& board, const Project& project, const Arguments& arguments);

}  // namespace agogic::cli
