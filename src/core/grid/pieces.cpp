#include "core/grid/pieces.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <map>
#include <set>

#include "core/io/path.hpp"

namespace agogic {
namespace {

using Group = std::vector<int>;
using Performances = std::span<const Performance>;

/// Lists of beats this near in length are one piece, with a few beats added or dropped.
constexpr double kNearCountShare = 0.02;

/// Groups one folder's lists of beats, given by their length. A list of an odd length stays with the
/// majority, if there is one, where the grid will say why it does not fit.
std::vector<Group> group_by_count(const std::map<std::size_t, Group>& by_count) {
  std::vector<std::pair<std::size_t, Group>> classes(by_count.begin(), by_count.end());
  std::ranges::stable_sort(classes, std::greater(), [](const auto& entry) { return entry.second.size(); });
  std::size_t total = 0;
  for (const auto& entry : classes) total += entry.second.size();
  const bool majority = 2 * classes.front().second.size() > total;

  std::vector<Group> groups;
  std::vector<double> counts;
  for (const auto& entry : classes) {
    const auto count = static_cast<double>(entry.first);
    auto home = std::ranges::find_if(
        counts, [&](double other) { return std::abs(count - other) <= std::ceil(kNearCountShare * other); });
    if (home == counts.end() && majority && entry.second.size() == 1) home = counts.begin();
    if (home == counts.end()) {
      counts.push_back(count);
      groups.push_back(entry.second);
    } else {
      std::ranges::copy(entry.second, std::back_inserter(groups[home - counts.begin()]));
    }
  }
  return groups;
}

/// What an annotation shares with the others of its piece: a table, or else a folder and a number of beats.
std::pair<std::string_view, std::size_t> kin_of(const Performance& performance) {
  if (!performance.table_rows.empty()) return {performance.annotation_path, 0};
  return {folder_of(performance.path), performance.annotated.size()};
}

/// Adds the performances that have no MIDI: to a piece in which they have kin, or else as new pieces.
void add_annotations(Performances performances, std::vector<Group>& groups) {
  std::map<std::pair<std::string_view, std::size_t>, std::size_t> homes;
  for (std::size_t group = 0; group < groups.size(); ++group)
    for (const int member : groups[group])
      if (!performances[member].annotated.empty()) homes.emplace(kin_of(performances[member]), group);
  std::map<std::string_view, std::map<std::size_t, Group>> homeless;
  for (int index = 0; index < std::ssize(performances); ++index) {
    if (performances[index].sequence) continue;
    const auto kin = kin_of(performances[index]);
    (homes.contains(kin) ? groups[homes.at(kin)] : homeless[kin.first][kin.second]).push_back(index);
  }
  for (const auto& [place, by_count] : homeless)
    std::ranges::move(group_by_count(by_count), std::back_inserter(groups));
}

std::vector<Group> group_midi(Performances performances, std::span<const Fingerprint> fingerprints) {
  Group with_midi;
  for (int index = 0; index < std::ssize(performances); ++index)
    if (performances[index].sequence) with_midi.push_back(index);
  std::ranges::sort(with_midi, {}, [&](int index) -> const std::string& { return performances[index].id; });
  std::vector<Fingerprint> theirs;
  for (const int index : with_midi) theirs.push_back(fingerprints[index]);
  std::vector<Group> groups = group_by_music(theirs);
  for (Group& group : groups)
    for (int& member : group) member = with_midi[member];
  return groups;
}

std::string_view common_start(std::string_view a, std::string_view b) {
  return a.substr(0, std::ranges::mismatch(a, b).in1 - a.begin());
}

std::string_view common_folder(const Group& group, Performances performances) {
  std::string_view start = performances[group.front()].path;
  for (const int member : group) start = common_start(start, performances[member].path);
  return folder_of(start);
}

/// Whole words only: "op10_p01" and "op10_p02" give "op10".
std::string_view common_name(const Group& group, Performances performances) {
  constexpr std::string_view kSeparators = " _-.,(";
  std::string_view start = stem_of(performances[group.front()].path);
  bool same = true;
  for (const int member : group) {
    same = same && stem_of(performances[member].path) == start;
    start = common_start(start, stem_of(performances[member].path));
  }
  if (same) return start;
  const std::size_t separator = start.find_last_of(kSeparators);
  return separator == std::string_view::npos
             ? ""
             : start.substr(0, start.find_last_not_of(kSeparators, separator) + 1);
}

/// `root` is the folder common to all the pieces, and `paths` are all their files, sorted.
std::string title_of(const Group& group, Performances performances, std::string_view root,
                     const std::vector<std::string_view>& paths) {
  const std::string_view folder = common_folder(group, performances);
  const auto inside = std::ranges::equal_range(
      paths, folder, {}, [&](std::string_view path) { return path.substr(0, folder.size()); });
  const std::string_view own_folder =
      inside.size() == group.size() ? folder.substr(0, folder.rfind('/')) : "";
  if (own_folder.size() > root.size()) return std::string(own_folder.substr(root.size()));
  if (const std::string_view name = common_name(group, performances); !name.empty()) return std::string(name);
  if (!file_name_of(own_folder).empty()) return std::string(file_name_of(own_folder));
  return performances[group.front()].name +
         (group.size() > 1 ? " and " + std::to_string(group.size() - 1) + " more" : "");
}

}  // namespace

std::vector<Piece> group_into_pieces(std::span<const Performance> performances,
                                     std::span<const Fingerprint> fingerprints) {
  assert(fingerprints.size() == performances.size());
  if (performances.empty()) return {};
  std::vector<Group> groups = group_midi(performances, fingerprints);
  add_annotations(performances, groups);
  const auto id_of = [&](int index) -> const std::string& { return performances[index].id; };
  for (Group& group : groups) std::ranges::sort(group, {}, id_of);
  std::ranges::sort(groups, {},
                    [&](const Group& group) -> const std::string& { return id_of(group.front()); });

  std::vector<std::string_view> paths;
  for (const Performance& performance : performances) paths.push_back(performance.path);
  std::ranges::sort(paths);
  const std::string_view root = folder_of(common_start(paths.front(), paths.back()));
  std::set<std::string> taken;
  std::vector<Piece> pieces;
  for (const Group& group : groups) {
    const std::string title = title_of(group, performances, root, paths);
    std::string unique = title;
    for (int copy = 2; !taken.insert(unique).second; ++copy)
      unique = title + " (" + std::to_string(copy) + ")";
    pieces.push_back({unique, group});
  }
  std::ranges::sort(pieces, {}, &Piece::title);
  return pieces;
}

}  // namespace agogic
