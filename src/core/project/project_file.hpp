// The project file: a zip of `project.json` (the manifest) and `inputs/KEY`. Browser storage holds the same
// manifest and inputs. docs/project-file.md describes the format.
// Each reader throws InputError for a damaged file, and for one from a newer version.
#pragma once

#include <string_view>

#include "core/project/project.hpp"

namespace agogic {

inline constexpr int kProjectVersion = 1;

/// Whether the name ends in ".agogic".
bool is_project_file(std::string_view path);

std::string write_project(const Project& project);
Project read_project(std::string_view bytes);

/// The bytes of inputs, by key.
using StoredInputs = std::map<std::string, std::shared_ptr<const std::string>>;

std::string write_manifest(const Project& project);
Project read_manifest(std::string_view manifest, const StoredInputs& inputs);

/// As in the manifest, for the record of an export.
std::string write_settings(const Settings& settings);

/// Only what differs from the defaults, on one line, for a link.
std::string write_changed_settings(const Settings& settings);

/// Whatever is absent has its default.
Settings read_settings(std::string_view json);

}  // namespace agogic
