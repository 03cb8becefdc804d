#include "core/grid/fingerprint.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <unordered_map>

#include "core/base/random.hpp"

namespace agogic {
namespace {

constexpr std::size_t kSampleSize = 256;

// Chosen on asap/train.
constexpr int kPatternIntervals = 6;
constexpr double kChordSeconds = 0.04;
constexpr int kLookAheadNotes = 8;
constexpr double kSemitonesPerSecond = 20;
constexpr double kSameMusic = 0.2;
/// Resemblance is measured against at least this many patterns, so that a few common ones prove nothing.
constexpr int kFewestPatterns = 16;
/// A newcomer is compared with this many members of each group, which keeps the work linear.
constexpr std::size_t kDelegates = 8;

/// For each note, the one that continues its voice, or -1: soon after its chord, and near in pitch. Unlike
/// the order of the notes, this survives spread chords and hands that are not together.
std::vector<int> find_successors(const std::vector<Note>& notes) {
  const int count = static_cast<int>(notes.size());
  std::vector<int> successors(count, -1);
  for (int note = 0, next = 0; note < count; ++note) {
    while (next < count && notes[next].onset_seconds <= notes[note].onset_seconds + kChordSeconds) ++next;
    double nearest = HUGE_VAL;
    for (int other = next; other < std::min<int>(count, next + kLookAheadNotes); ++other) {
      const int interval = notes[other].pitch - notes[note].pitch;
      const double distance = std::abs(interval - 0.25) +
                              kSemitonesPerSecond * (notes[other].onset_seconds - notes[next].onset_seconds);
      if (distance >= nearest) continue;
      nearest = distance;
      successors[note] = other;
    }
  }
  return successors;
}

/// Broder's sketches: below the lower of their limits, both samples are complete.
double share_of_smaller(const Fingerprint& a, const Fingerprint& b, int shared_hashes) {
  const auto limit_of = [](const Fingerprint& one) {
    return one.hashes.size() < kSampleSize ? UINT32_MAX : one.hashes.back();
  };
  const std::uint32_t limit = std::min(limit_of(a), limit_of(b));
  const auto below = [&](const Fingerprint& one) {
    return std::ranges::upper_bound(one.hashes, limit) - one.hashes.begin();
  };
  if (shared_hashes > 0 && a.hashes == b.hashes) return 1;
  return static_cast<double>(shared_hashes) /
         std::max<std::ptrdiff_t>(std::min(below(a), below(b)), kFewestPatterns);
}

}  // namespace

Fingerprint fingerprint(const Sequence& sequence) {
  const std::vector<Note>& notes = sequence.notes;
  const std::vector<int> successors = find_successors(notes);
  std::set<std::uint32_t> smallest;
  for (int first = 0; first < std::ssize(notes); ++first) {
    std::uint64_t pattern = 0;
    int length = 0;
    for (int note = first; length < kPatternIntervals && successors[note] >= 0;
         note = successors[note], ++length)
      pattern = pattern << 8 | static_cast<std::uint8_t>(notes[successors[note]].pitch - notes[note].pitch);
    const auto hash = static_cast<std::uint32_t>(Random(pattern).next());
    if (length < kPatternIntervals || (smallest.size() == kSampleSize && hash >= *smallest.rbegin()))
      continue;
    smallest.insert(hash);
    if (smallest.size() > kSampleSize) smallest.erase(*smallest.rbegin());
  }
  return {{smallest.begin(), smallest.end()}};
}

double resemblance(const Fingerprint& a, const Fingerprint& b) {
  std::vector<std::uint32_t> shared;
  std::ranges::set_intersection(a.hashes, b.hashes, std::back_inserter(shared));
  return share_of_smaller(a, b, static_cast<int>(shared.size()));
}

std::vector<std::vector<int>> group_by_music(std::span<const Fingerprint> fingerprints) {
  // The least music first: a recital then joins one of its pieces, and does not fuse them.
  std::vector<int> order(fingerprints.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](int a, int b) {
    const auto& first = fingerprints[a].hashes;
    const auto& second = fingerprints[b].hashes;
    if (first.size() != second.size()) return first.size() < second.size();
    return std::lexicographical_compare(second.rbegin(), second.rend(), first.rbegin(), first.rend());
  });
  std::vector<std::vector<int>> groups;
  std::vector<std::size_t> homes(fingerprints.size());
  std::unordered_map<std::uint32_t, std::vector<int>> delegates;  // Those who have each hash.
  for (const int newcomer : order) {
    std::map<int, int> shared;
    for (const std::uint32_t hash : fingerprints[newcomer].hashes)
      for (const int delegate : delegates[hash]) ++shared[delegate];
    std::pair<double, std::size_t> closest{kSameMusic, groups.size()};
    for (const auto& [delegate, count] : shared)
      closest = std::max(closest, {share_of_smaller(fingerprints[newcomer], fingerprints[delegate], count),
                                   homes[delegate]});
    const std::size_t home = homes[newcomer] = closest.second;
    if (home == groups.size()) groups.emplace_back();
    groups[home].push_back(newcomer);
    if (groups[home].size() > kDelegates) continue;
    for (const std::uint32_t hash : fingerprints[newcomer].hashes) delegates[hash].push_back(newcomer);
  }
  return groups;
}

}  // namespace agogic
