#include "core/grid/fingerprint.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "core/base/random.hpp"

namespace agogic {
namespace {

constexpr std::size_t kSampleSize = 1024;

// Chosen on asap/train.
constexpr int kPatternIntervals = 5;
constexpr double kChordSeconds = 0.04;
constexpr int kLookAheadNotes = 12;
constexpr double kSemitonesPerChord = 2.6;
/// Patterns with fewer sizes of interval than this are scales and trills, which every piece has.
constexpr int kFewestIntervalSizes = 3;
/// There, a file resembles another of its work by 0.22 or more, and those of other works by about 0.1 at
/// most.
constexpr double kSameMusic = 0.16;
/// Resemblance is measured against at least this many patterns, so that a few common ones prove nothing.
constexpr int kFewestPatterns = 32;
/// A newcomer is compared with this many members of each group, which keeps the work linear.
constexpr std::size_t kDelegates = 8;

// The high bits of a hash stand for a pattern's intervals, and the low ones are its first pitch.
constexpr std::uint32_t kPitchMask = 127;
std::uint32_t intervals_of(std::uint32_t hash) { return hash & ~kPitchMask; }
int pitch_of(std::uint32_t hash) { return static_cast<int>(hash & kPitchMask); }

/// For each note, the one that continues its voice, or -1: soon after its chord, and near in pitch. Unlike
/// the order of the notes, this survives spread chords and hands that are not together.
std::vector<int> find_successors(const std::vector<Note>& notes) {
  const int count = static_cast<int>(notes.size());
  std::vector<int> successors(count, -1);
  for (int note = 0, next = 0; note < count; ++note) {
    while (next < count && notes[next].onset_seconds <= notes[note].onset_seconds + kChordSeconds) ++next;
    double nearest = HUGE_VAL;
    int chords_passed = 0;
    for (int other = next; other < std::min(count, next + kLookAheadNotes); ++other) {
      chords_passed +=
          other > next && notes[other].onset_seconds - notes[other - 1].onset_seconds > kChordSeconds;
      // The quarter tone settles a tie between a step up and a step down.
      const double distance =
          std::abs(notes[other].pitch - notes[note].pitch - 0.25) + kSemitonesPerChord * chords_passed;
      if (distance >= nearest) continue;
      nearest = distance;
      successors[note] = other;
    }
  }
  return successors;
}

Fingerprint sample_patterns(const std::vector<Note>& notes, const std::vector<int>& successors,
                            int fewest_sizes) {
  std::vector<std::uint32_t> hashes;
  for (int first = 0; first < std::ssize(notes); ++first) {
    std::uint64_t intervals = 0;
    std::uint64_t sizes = 0;
    int length = 0;
    for (int note = first; length < kPatternIntervals && successors[note] >= 0;
         note = successors[note], ++length) {
      const int interval = notes[successors[note]].pitch - notes[note].pitch;
      intervals = intervals << 8 | static_cast<std::uint8_t>(interval);
      sizes |= std::uint64_t{1} << std::abs(interval) % 64;
    }
    if (length == kPatternIntervals && std::popcount(sizes) >= fewest_sizes)
      hashes.push_back(intervals_of(static_cast<std::uint32_t>(Random(intervals).next())) |
                       pitch_of(notes[first].pitch));
  }
  std::ranges::sort(hashes);
  const auto distinct = std::unique(hashes.begin(), hashes.end()) - hashes.begin();
  return {{hashes.begin(), hashes.begin() + std::min<std::ptrdiff_t>(distinct, kSampleSize)}};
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

/// The least music first, by an order that depends on nothing but the hashes.
bool has_less_music(const Fingerprint& a, const Fingerprint& b) {
  if (a.hashes.size() != b.hashes.size()) return a.hashes.size() < b.hashes.size();
  return std::lexicographical_compare(b.hashes.rbegin(), b.hashes.rend(), a.hashes.rbegin(), a.hashes.rend());
}

}  // namespace

Fingerprint fingerprint(const Sequence& sequence) {
  const std::vector<int> successors = find_successors(sequence.notes);
  Fingerprint telling = sample_patterns(sequence.notes, successors, kFewestIntervalSizes);
  // An exercise may hold nothing but scales.
  return std::ssize(telling.hashes) >= kFewestPatterns ? telling
                                                       : sample_patterns(sequence.notes, successors, 1);
}

double resemblance(const Fingerprint& a, const Fingerprint& b) {
  // Unrelated pieces share scales and arpeggios too, but not all at one transposition.
  std::array<int, 2 * kPitchMask + 1> by_transposition{};
  for (const std::uint32_t hash : a.hashes)
    for (const std::uint32_t other : std::ranges::equal_range(b.hashes, intervals_of(hash), {}, intervals_of))
      ++by_transposition[kPitchMask + pitch_of(other) - pitch_of(hash)];
  return share_of_smaller(a, b, std::ranges::max(by_transposition));
}

std::vector<std::vector<int>> group_by_music(std::span<const Fingerprint> fingerprints) {
  // A recital comes after its pieces, so it joins one of them and does not fuse them.
  std::vector<int> order(fingerprints.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order,
                           [&](int a, int b) { return has_less_music(fingerprints[a], fingerprints[b]); });
  std::vector<std::vector<int>> groups;
  std::vector<std::size_t> homes(fingerprints.size());
  std::unordered_map<std::uint32_t, std::vector<int>> delegates;  // Those who have each series of intervals.
  std::vector<int> shared(
      fingerprints.size());  // With the newcomer in any key: a bound that spares most comparisons.
  for (const int newcomer : order) {
    const Fingerprint& own = fingerprints[newcomer];
    std::vector<int> met;
    for (const std::uint32_t hash : own.hashes)
      for (const int delegate : delegates[intervals_of(hash)])
        if (shared[delegate]++ == 0) met.push_back(delegate);
    std::pair<double, std::size_t> closest{kSameMusic, groups.size()};
    for (const int delegate : met)
      if (share_of_smaller(own, fingerprints[delegate], std::exchange(shared[delegate], 0)) > closest.first)
        closest = std::max(closest, {resemblance(own, fingerprints[delegate]), homes[delegate]});
    const std::size_t home = homes[newcomer] = closest.second;
    if (home == groups.size()) groups.emplace_back();
    groups[home].push_back(newcomer);
    if (groups[home].size() > kDelegates) continue;
    for (const std::uint32_t hash : own.hashes)
      if (auto& having = delegates[intervals_of(hash)]; having.empty() || having.back() != newcomer)
        having.push_back(newcomer);
  }
  return groups;
}

}  // namespace agogic
