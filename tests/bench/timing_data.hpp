// Beat grids from the data sets' annotations, for the timing and mixture benchmarks.
#pragma once

#include <string>
#include <vector>

#include "cli/disk.hpp"
#include "core/grid/building.hpp"
#include "core/io/collection.hpp"
#include "support/corpus.hpp"

namespace agogic::bench {

inline BeatGrid annotated_grid(const std::vector<Performance>& performances) {
  return build_grid(performances, {}, {}).grid;
}

/// `name` is such as "M24-2".
inline BeatGrid mazurka(const std::string& name) {
  const File table = load_file(corpus::path("mazurkabl/" + name + "beat_time.csv"));
  return annotated_grid(collect(read_documents(table)).performances);
}

inline std::vector<std::string> mazurka_names() {
  std::vector<std::string> names;
  for (const auto& path : files_below(corpus::path("mazurkabl")))
    if (const std::string file = path.filename().string(); file.ends_with("beat_time.csv"))
      names.push_back(file.substr(0, file.find("beat_time")));
  return names;
}

}  // namespace agogic::bench
