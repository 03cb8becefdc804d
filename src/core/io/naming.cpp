#include "core/io/naming.hpp"

#include <map>
#include <numeric>
#include <set>
#include <unordered_map>

#include "core/io/path.hpp"

namespace agogic::io {
namespace {

/// Looks a performer up by a whole id, or by the disc in the Mazurka Project's ids: "pid9058b-15" is track 15
/// of the second disc of release 9058.
class Performers {
 public:
  explicit Performers(const std::vector<PerformerName>& performers) {
    for (const PerformerName& performer : performers)
      names_.emplace(lower_case(performer.id), performer.name);
  }

  std::string name_for(std::string_view label) const {
    if (names_.empty()) return std::string(label);
    const std::string id = lower_case(label);
    std::vector<std::string_view> keys{id};
    if (id.starts_with("pid")) {
      std::string_view disc = std::string_view(id).substr(0, id.find('-')).substr(3);
      while (disc.starts_with('0')) disc.remove_prefix(1);
      keys.insert(keys.end(), {disc, disc.substr(0, disc.find_first_not_of("0123456789"))});
    }
    for (const std::string_view key : keys)
      if (const auto found = names_.find(key); found != names_.end()) return std::string(found->second);
    return std::string(label);
  }

 private:
  std::map<std::string, std::string_view, std::less<>> names_;
};

/// A name and what can be put before it.
struct Candidate {
  std::string label;       ///< The column or the stem.
  std::string name;        ///< That, or its performer.
  std::string_view place;  ///< The folders, and the table's stem for a column; without a last '/'.
};

/// Calls `rename` for each of `indices` whose `key` another of them shares, and returns those.
std::vector<std::size_t> rename_clashes(const std::vector<std::size_t>& indices, auto key, auto rename) {
  std::unordered_map<std::string, int> counts;
  for (const std::size_t index : indices) ++counts[key(index)];
  std::vector<std::size_t> clashing;
  for (const std::size_t index : indices)
    if (counts[key(index)] > 1) clashing.push_back(index);
  for (const std::size_t index : clashing) rename(index);
  return clashing;
}

}  // namespace

void name_performances(std::vector<Performance>& performances, const std::vector<PerformerName>& performers) {
  const Performers lookup(performers);
  std::vector<Candidate> candidates;
  for (const Performance& performance : performances) {
    const std::string_view path = performance.path;
    const bool is_column = std::string_view(performance.id).substr(path.size()).starts_with('#');
    const std::string label = is_column ? performance.id.substr(path.size() + 1) : std::string(stem_of(path));
    const std::string_view folder = folder_of(path);
    candidates.push_back({label, lookup.name_for(label),
                          is_column ? without_extension(path) : folder.substr(0, folder.size() - 1)});
  }
  std::vector<std::size_t> all(performances.size());
  std::iota(all.begin(), all.end(), 0);

  // Within one table or folder, only the id or the extension tells two apart.
  const auto with_place = [&](std::size_t i) {
    return std::string(candidates[i].place) + '/' + candidates[i].name;
  };
  rename_clashes(all, with_place, [&](std::size_t i) {
    Candidate& candidate = candidates[i];
    candidate.name = candidate.name != candidate.label
                         ? candidate.name + " (" + candidate.label + ")"
                         : performances[i].id.substr(folder_of(performances[i].path).size());
  });
  for (const std::size_t i : all) performances[i].name = candidates[i].name;
  constexpr std::size_t kMostFolders = 32;
  std::vector<std::size_t> clashing = all;
  for (std::size_t depth = 0; !clashing.empty() && depth < kMostFolders; ++depth) {
    const auto current = [&](std::size_t i) { return performances[i].name; };
    clashing = rename_clashes(clashing, current, [&](std::size_t i) {
      if (!candidates[i].place.empty())
        performances[i].name = std::string(tail_of(candidates[i].place, depth)) + '/' + candidates[i].name;
    });
  }
  std::set<std::string_view> taken;
  for (Performance& performance : performances)
    for (bool first = true; !taken.insert(performance.name).second; first = false)
      performance.name = first ? performance.id : performance.name + '\'';
}

}  // namespace agogic::io
