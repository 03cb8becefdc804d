// What the data-set check flags, and whether it finds faults that are planted.
// Usage: bench_check FOLDER   lists the faults of a data set, then plants faults in its sound annotations
#include <cstdio>
#include <map>
#include <string>

#include "core/check/faults.hpp"
#include "core/check/planting.hpp"
#include "support/corpus.hpp"

int main(int argc, char** argv) {
  using namespace agogic;
  std::vector<Performance> performances = corpus::load(argc > 1 ? argv[1] : "asap");
  std::erase_if(performances, corpus::is_score);
  std::vector<Digest> digests;
  digests.reserve(performances.size());
  for (const Performance& performance : performances) digests.push_back(digest_of(performance));
  std::vector<std::vector<Fault>> faults = find_collection_faults(digests);

  std::map<FaultKind, int> flagged;
  std::map<std::string, int> found;
  int sound = 0;
  for (std::size_t i = 0; i < performances.size(); ++i) {
    for (const Fault& fault : find_faults(performances[i])) faults[i].push_back(fault);
    for (std::size_t k = 0; k < faults[i].size(); ++k) {
      const Fault& fault = faults[i][k];
      if (k > 0 && fault.kind == faults[i][k - 1].kind) continue;
      ++flagged[fault.kind];
      std::printf("%s\t%s\t%.2f\t%s\n", performances[i].path.c_str(),
                  std::string(name_of(fault.kind)).c_str(), fault.seconds, fault.message.c_str());
    }
    if (!faults[i].empty()) continue;
    ++sound;
    for (const planting::Planted& planted : planting::plant_faults(performances[i], i))
      found[planted.name] += planting::is_found(planted);
  }
  std::printf("\n%d of %zu performances have no fault.\n", sound, performances.size());
  for (const auto& [kind, count] : flagged)
    std::printf("flagged\t%s\t%d\n", std::string(name_of(kind)).c_str(), count);
  for (const auto& [name, count] : found)
    std::printf("planted\t%s\t%d of %d found\n", name.c_str(), count, sound);
}
