#include "support/corpus.hpp"

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <stdexcept>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

#include "cli/disk.hpp"
#include "core/io/collection.hpp"
#include "core/io/path.hpp"

namespace agogic::corpus {
namespace {

/// Empty if it is not set. Emscripten's getenv does not see Node's environment.
std::string data_folder() {
#ifdef __EMSCRIPTEN__
  // Asked once: a second call needs free(), which Emscripten does not export for it.
  static const std::string folder = emscripten_run_script_string("process.env.AGOGIC_DATA ?? ''");
  return folder;
#else
  const char* folder = std::getenv("AGOGIC_DATA");
  return folder == nullptr ? "" : folder;
#endif
}

}  // namespace

bool absent() { return data_folder().empty(); }

std::filesystem::path path(const std::string& relative) {
  if (absent()) throw std::runtime_error("Set AGOGIC_DATA to the folder of data sets.");
  return std::filesystem::path(data_folder()) / relative;
}

std::vector<Performance> load(const std::string& relative) {
  std::vector<Document> documents;
  for (const auto& file : files_below(path(relative)))
    if (is_among(extension_of(file.string()), "mid txt beats"))
      for (Document& document : read_documents(load_file(file))) documents.push_back(std::move(document));
  std::vector<Performance> performances = collect(documents).performances;
  std::erase_if(performances, [](const Performance& performance) { return !performance.sequence; });
  std::ranges::sort(performances, {},
                    [](const Performance& performance) { return std::filesystem::path(performance.path); });
  return performances;
}

double cpu_seconds() {
#ifdef __EMSCRIPTEN__
  // Emscripten's clock() is the time on the wall.
  return emscripten_run_script_int("(process.cpuUsage().user + process.cpuUsage().system) / 100") / 1e4;
#else
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
#endif
}

bool is_score(const Performance& performance) { return performance.path.ends_with("midi_score.mid"); }

}  // namespace agogic::corpus
