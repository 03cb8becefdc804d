#include "support/corpus.hpp"

#include <cstdlib>
#include <fstream>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

#include "cli/disk.hpp"
#include "core/io/midi_reader.hpp"

namespace agogic::corpus {
namespace {

/// Empty if it is not set. Emscripten's getenv does not see Node's environment.
std::string data_folder() {
#ifdef __EMSCRIPTEN__
  return emscripten_run_script_string("process.env.AGOGIC_DATA ?? ''");
#else
  const char* folder = std::getenv("AGOGIC_DATA");
  return folder == nullptr ? "" : folder;
#endif
}

/// ASAP marks downbeats only, so the beats between are counted, and an upbeat is counted backwards.
Beats read_annotation(const std::filesystem::path& file) {
  Beats beats;
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    const std::string label = line.substr(line.rfind('\t') + 1);
    int position = label.starts_with("db") ? 1 : std::atoi(label.c_str());
    if (position == 0 && !beats.empty() && beats.back().position > 0) position = beats.back().position + 1;
    beats.push_back({std::stod(line), position});
  }
  return beats;
}

}  // namespace

bool absent() { return data_folder().empty(); }

std::filesystem::path path(const std::string& relative) {
  if (absent()) throw std::runtime_error("Set AGOGIC_DATA to the folder of data sets.");
  return std::filesystem::path(data_folder()) / relative;
}

std::vector<Performance> load(const std::string& relative) {
  std::vector<Performance> performances;
  for (const auto& file : files_below(path(relative))) {
    if (file.extension() != ".mid") continue;
    Performance performance{file.string(), file.stem().string(), file.string(),
                            std::make_shared<const Sequence>(read_midi(load_file(file).bytes))};
    for (const char* ending : {"_annotations.txt", ".beats"}) {
      const auto annotation = file.parent_path() / (file.stem().string() + ending);
      if (!std::filesystem::exists(annotation)) continue;
      performance.annotation_path = annotation.string();
      performance.annotated = read_annotation(annotation);
    }
    performances.push_back(std::move(performance));
  }
  return performances;
}

bool is_score(const Performance& performance) { return performance.path.ends_with("midi_score.mid"); }

}  // namespace agogic::corpus
