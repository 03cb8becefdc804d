// Measures the beat grid against annotations: bench_grid [carried|unaided|pieces] [FOLDER...]
// Without arguments it runs all three, on asap/dev and vienna4x22.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <set>

#include "core/base/random.hpp"
#include "core/base/statistics.hpp"
#include "core/beats/tracking.hpp"
#include "core/grid/building.hpp"
#include "core/grid/pieces.hpp"
#include "core/metrics/matching.hpp"
#include "core/metrics/measures.hpp"
#include "core/timing/timing.hpp"
#include "support/corpus.hpp"

using namespace agogic;

namespace {

using Performances = std::vector<Performance>;

struct Folder {
  std::string name;
  Performances scores;
  Performances performances;
};

std::string folder_name(const Performance& performance) {
  return std::filesystem::path(performance.path).parent_path().lexically_relative(corpus::path("")).string();
}

std::vector<Folder> load_folders(const std::string& set) {
  std::vector<Folder> folders;
  for (Performance& performance : corpus::load(set)) {
    const std::string name = folder_name(performance);
    if (folders.empty() || folders.back().name != name) folders.push_back({name});
    (corpus::is_score(performance) ? folders.back().scores : folders.back().performances)
        .push_back(std::move(performance));
  }
  return folders;
}

/// The grid from the files, of which only the first `annotated` keep their annotations.
BeatGrid grid_of(Performances members, std::size_t annotated, const BeatSource& tracker = {}) {
  for (std::size_t index = annotated; index < members.size(); ++index) members[index].annotated.clear();
  return build_grid(members, {}, tracker).grid;
}

BeatGrid grid_from_score(const Folder& folder) {
  Performances members = folder.performances;
  members.push_back(folder.scores.front());
  return grid_of(members, 0);
}

/// Empty if the performance was set aside.
Beats beats_in(const BeatGrid& grid, const Performance& performance) {
  Beats beats;
  const auto row = std::ranges::find(grid.rows, performance.id, &GridRow::id);
  for (std::size_t column = 0; row != grid.rows.end() && column < grid.columns.size(); ++column)
    if (!is_missing(row->seconds[column]))
      beats.push_back({row->seconds[column], grid.columns[column].beat, row->confidence[column]});
  return beats;
}

/// Scores of performances, in which a failure counts as 0.
class Tally {
 public:
  void add(const Performance& performance, const Beats& beats) {
    const Measures measures = measure(performance.annotated, beats);
    const auto or_zero = [](double value) { return is_missing(value) ? 0 : value; };
    ranked_.emplace(or_zero(measures.f_measure),
                    folder_name(performance) + "/" + std::filesystem::path(performance.path).stem().string());
    f_.push_back(or_zero(measures.f_measure));
    downbeat_f_.push_back(or_zero(measures.downbeat_f));
    for (const Beat& beat : beats) {
      const auto near = std::ranges::lower_bound(performance.annotated, beat.seconds - kHitWindowSeconds, {},
                                                 &Beat::seconds);
      const bool hit =
          near != performance.annotated.end() && near->seconds <= beat.seconds + kHitWindowSeconds;
      (beat.confidence < kDoubtfulBelow ? doubtful_hits_ : sure_hits_).push_back(hit);
    }
  }

  void print(const char* what, bool list_worst) const {
    if (f_.empty()) return;
    std::vector<std::pair<double, std::string>> worst(ranked_.begin(), ranked_.end());
    worst.resize((worst.size() + 19) / 20);
    double worst_sum = 0;
    for (const auto& entry : worst) worst_sum += entry.first;
    std::printf(
        "%-34s n %3zu  F %.4f  worst 5 %% %.3f  downbeat F %.3f  doubtful %.1f %% (%.0f %% right; others "
        "%.1f %%)\n",
        what, f_.size(), mean(f_), worst_sum / worst.size(), mean(downbeat_f_),
        100.0 * doubtful_hits_.size() / (doubtful_hits_.size() + sure_hits_.size()),
        100 * mean(doubtful_hits_), 100 * mean(sure_hits_));
    if (!list_worst) return;
    for (const auto& [f, name] : worst) std::printf("    %.3f %s\n", f, name.c_str());
  }

 private:
  std::set<std::pair<double, std::string>> ranked_;
  std::vector<double> f_, downbeat_f_, doubtful_hits_, sure_hits_;
};

/// The share of the annotated map's phrases, from `first_row` on, that its mixture gives the same cluster in
/// `grid`.
double map_agreement(const Timing& timing, const BeatGrid& annotated, const BeatGrid& grid,
                     std::size_t first_row) {
  if (grid.columns.size() != annotated.columns.size() || grid.rows.size() != annotated.rows.size())
    return kMissing;
  const Labels labels = classify_phrases(timing, grid);
  std::vector<double> same;
  for (std::size_t row = first_row; row < labels.size(); ++row)
    for (std::size_t phrase = 0; phrase < labels[row].size(); ++phrase)
      if (timing.labels[row][phrase] != kNoCluster)
        same.push_back(labels[row][phrase] == timing.labels[row][phrase]);
  return mean(same);
}

void print_map_agreement(const Folder& folder) {
  const BeatGrid annotated = grid_of(folder.performances, folder.performances.size());
  const Timing timing = analyse_timing(annotated);
  std::printf("map of %-32s %2zu clusters: from one performance %.1f %%", folder.name.c_str(),
              timing.clusters.size(),
              100 * map_agreement(timing, annotated, grid_of(folder.performances, 1), 1));
  if (!folder.scores.empty())
    std::printf(", from the score %.1f %%",
                100 * map_agreement(timing, annotated, grid_from_score(folder), 0));
  std::printf("\n");
}

void measure_carried(const std::vector<Folder>& folders) {
  Tally from_score;
  Tally from_one;
  for (const Folder& folder : folders) {
    if (!folder.scores.empty()) {
      const BeatGrid grid = grid_from_score(folder);
      for (const Performance& performance : folder.performances)
        from_score.add(performance, beats_in(grid, performance));
    }
    const BeatGrid grid = grid_of(folder.performances, 1);
    for (const Performance& performance : std::span(folder.performances).subspan(1))
      from_one.add(performance, beats_in(grid, performance));
  }
  from_score.print("from the score", true);
  from_one.print("from the first performance", true);
  for (const Folder& folder : folders)
    if (folder.scores.empty() || folder.name.ends_with("Islamey")) print_map_agreement(folder);
}

void measure_unaided(const std::vector<Folder>& folders) {
  std::map<std::string, Tally> tallies;
  for (const Folder& folder : folders) {
    std::map<std::string, Beats> tracked;
    const BeatGrid grid = grid_of(folder.performances, 0, [&](const Performance& one) {
      return tracked[one.id] = track(*one.sequence);
    });
    for (const Performance& performance : folder.performances) {
      for (const std::size_t least : {1, 2, 4}) {
        if (folder.performances.size() < least) continue;
        const std::string pieces = std::to_string(least) + "+ performances, ";
        tallies[pieces + "each alone"].add(performance, tracked[performance.id]);
        tallies[pieces + "grid"].add(performance, beats_in(grid, performance));
      }
    }
  }
  for (const auto& [what, tally] : tallies) tally.print(what.c_str(), false);
}

/// ASAP keeps the versions of a work with and without repeats in folders of their own.
std::string work_of(const std::string& folder) {
  for (const char* version : {"_no_", "_extra_", "_repeat"})
    if (const std::size_t at = folder.find(version, folder.find('/', folder.find('/') + 1));
        at != std::string::npos)
      return folder.substr(0, at);
  return folder;
}

void measure_pieces(const std::string& set) {
  Performances files = corpus::load(set);
  Random(1).shuffle(files);
  std::vector<std::string> works;
  std::vector<Fingerprint> fingerprints;
  for (Performance& file : files) {
    works.push_back(work_of(folder_name(file)));
    file = {.id = std::to_string(works.size()),
            .path = std::to_string(works.size()) + ".mid",
            .sequence = file.sequence};
    fingerprints.push_back(fingerprint(*file.sequence));
  }
  const std::vector<Piece> pieces = group_into_pieces(files, fingerprints);
  std::map<std::string, int> parts;
  int merged = 0;
  for (const Piece& piece : pieces) {
    std::set<std::string> within;
    for (const int member : piece.members) within.insert(works[member]);
    merged += within.size() > 1;
    for (const std::string& work : within) {
      if (++parts[work] > 1) std::printf("    split: %s\n", work.c_str());
      if (within.size() > 1) std::printf("    merged: %s\n", work.c_str());
    }
  }
  std::printf("%zu files of %zu works, shuffled and renamed: %zu pieces, %d of them with several works\n",
              files.size(), parts.size(), pieces.size(), merged);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string what = argc > 1 ? argv[1] : "";
  std::vector<std::string> sets(argv + std::min(argc, 2), argv + argc);
  if (sets.empty()) sets = {"asap/dev", "vienna4x22"};
  for (const std::string& set : sets) {
    std::printf("== %s\n", set.c_str());
    if (what.empty() || what == "carried") measure_carried(load_folders(set));
    if (what.empty() || what == "unaided") measure_unaided(load_folders(set));
    if (what.empty() || what == "pieces") measure_pieces(set);
  }
}
