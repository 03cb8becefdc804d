#include "support/corpus.hpp"

#include <cstdlib>

namespace agogic::corpus {

bool absent() { return std::getenv("AGOGIC_DATA") == nullptr; }

std::filesystem::path path(const std::string& relative) {
  const char* root = std::getenv("AGOGIC_DATA");
  if (root == nullptr) throw std::runtime_error("Set AGOGIC_DATA to the folder of data sets.");
  return std::filesystem::path(root) / relative;
}

bool is_score(const Performance& performance) { return performance.path.ends_with("midi_score.mid"); }

}  // namespace agogic::corpus
