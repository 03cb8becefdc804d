#include "core/project/project_file.hpp"

#include <algorithm>
#include <functional>

#include "core/io/limits.hpp"
#include "core/io/path.hpp"
#include "core/io/zip.hpp"
#include "core/project/json_fields.hpp"

namespace agogic {
namespace {

constexpr const char* kManifestName = "project.json";
constexpr const char* kInputFolder = "inputs/";

std::string text_of(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// Parses `text` and hands it to `read`.
template <typename Read>
auto reading(std::string_view text, Read read) {
  const auto check_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    limits::check_count(depth, limits::kJsonNesting, "levels of nesting");
    return true;
  };
  try {
    return read(Json::parse(text, check_depth));
  } catch (const Json::exception& error) {
    throw InputError(std::string("Its settings are damaged: ") + error.what());
  }
}

void check_version(const Json& manifest) {
  const double version = manifest.at("version");
  if (version > kProjectVersion)
    throw InputError("It was saved by a newer Agogic (format " + manifest.at("version").dump() +
                     "; this one reads format " + std::to_string(kProjectVersion) +
                     "). Open it with the current version.");
}

void check_correction(const std::string& id, const Correction& correction) {
  const Beats& beats = correction.beats;
  limits::check_count(beats.size(), limits::kBeats, "beats");
  for (const Beat& beat : beats) limits::check_duration(std::abs(beat.seconds));
  if (!std::ranges::is_sorted(beats, {}, &Beat::seconds))
    throw InputError("The corrected beats of " + id + " are out of order.");
}

/// Removes from `json` what `defaults` has too.
void drop_defaults(Json& json, const Json& defaults) {
  for (const auto& [name, value] : defaults.items()) {
    if (json[name] == value) {
      json.erase(name);
    } else if (value.is_object()) {
      drop_defaults(json[name], value);
    }
  }
}

}  // namespace

bool is_project_file(std::string_view path) { return extension_of(path) == "agogic"; }

std::string write_manifest(const Project& project) {
  Json manifest{{"format", "agogic project"}, {"version", kProjectVersion}};
  manifest.update(to_json_fields(project));
  return text_of(manifest, -1);
}

Project read_manifest(std::string_view manifest, const StoredInputs& inputs) {
  Project project = reading(manifest, [](const Json& json) {
    check_version(json);
    return from_json_fields<Project>(json);
  });
  for (Input& input : project.inputs) {
    const auto stored = inputs.find(input.key);
    if (stored == inputs.end()) throw InputError("It lacks its copy of " + input.path + ".");
    input.bytes = stored->second;
  }
  std::ranges::sort(project.inputs, {}, &Input::path);
  for (const auto& [id, correction] : project.corrections) check_correction(id, correction);
  return project;
}

std::string write_project(const Project& project) {
  StoredInputs inputs;
  for (const Input& input : project.inputs) inputs[input.key] = input.bytes;
  std::vector<File> files{{kManifestName, write_manifest(project)}};
  for (const auto& [key, bytes] : inputs) files.push_back({kInputFolder + key, *bytes});
  std::string archive = write_zip(files);
  if (archive.size() > limits::kArchiveBytes)
    throw InputError("It would be too large to open again. Remove some files, or split the work.");
  return archive;
}

Project read_project(std::string_view bytes) {
  if (!is_zip(bytes)) throw InputError("This is not an Agogic project file.");
  std::string manifest;
  StoredInputs inputs;
  for (File& file : read_zip(bytes)) {
    if (file.path == kManifestName) manifest = std::move(file.bytes);
    if (file.path.starts_with(kInputFolder))
      inputs[std::string(file_name_of(file.path))] =
          std::make_shared<const std::string>(std::move(file.bytes));
  }
  if (manifest.empty()) throw InputError("This is not an Agogic project file: it has no project.json.");
  return read_manifest(manifest, inputs);
}

std::string write_settings(const Settings& settings) { return text_of(to_json_fields(settings), 2) + '\n'; }

std::string write_changed_settings(const Settings& settings) {
  Json json = to_json_fields(settings);
  for (Json& piece : json["pieces"]) drop_defaults(piece, to_json_fields(PieceSettings{}));
  drop_defaults(json, to_json_fields(Settings{}));
  return text_of(json, -1);
}

Settings read_settings(std::string_view json) { return reading(json, from_json_fields<Settings>); }

}  // namespace agogic
