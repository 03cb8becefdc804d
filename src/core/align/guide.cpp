#include "core/align/guide.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace agogic {
namespace {

constexpr int kPitches = 128;
constexpr int kShortestHopNotes = 8;
constexpr int kPerformanceFrameHops = 3;
/// One more, so that a performed frame fits whole into one of them wherever the hops happen to fall.
constexpr int kReferenceFrameHops = 4;
/// Frames lengthen to stay below this count, which bounds the table of steps at 6 MB.
constexpr int kMostFrames = 2500;

// A frame scores the share of its notes that the other frame has too: about 0.85 in the right place and 0.35
// elsewhere in the piece. The costs are in that unit, and were chosen on asap/train.
constexpr float kWarpCost = 0.15F;
constexpr float kJumpCost = 3;
/// More than two playings of the same frame differ by.
constexpr float kAllowance = 0.1F;
/// A mean score that the wrong key does not reach, so that no other transposition need be tried.
constexpr float kConvincingScore = 0.7F;
constexpr int kWidestTransposition = 24;
constexpr int kTranspositionsTried = 8;

/// Overlapping runs of notes, one about the middle of each hop, as counts of each pitch.
class Frames {
 public:
  Frames(std::span<const Note> notes, int hop_notes, int hops_per_frame, int transposition)
      : count_((static_cast<int>(notes.size()) + hop_notes - 1) / hop_notes),
        frame_notes_(hops_per_frame * hop_notes),
        counts_(kPitches * count_) {
    for (int frame = 0; frame < count_; ++frame) {
      const int first = frame * hop_notes - (frame_notes_ - hop_notes) / 2;
      for (int note = std::max(0, first); note < std::min<int>(notes.size(), first + frame_notes_); ++note)
        if (const int pitch = notes[note].pitch - transposition; pitch >= 0 && pitch < kPitches)
          ++counts_[pitch * count_ + frame];
    }
  }

  int count() const { return count_; }

  /// For each of `other`'s frames, the share of this frame's notes that it has too. The loops are vectorised.
  std::vector<float> similarities(int frame, const Frames& other) const {
    std::vector<std::int16_t> shared(other.count_);
    for (int pitch = 0; pitch < kPitches; ++pitch) {
      const std::int16_t own = counts_[pitch * count_ + frame];
      if (own == 0) continue;
      const std::int16_t* others = &other.counts_[pitch * other.count_];
      for (std::size_t at = 0; at < shared.size(); ++at) shared[at] += others[at] < own ? others[at] : own;
    }
    std::vector<float> shares(shared.size());
    const float share = 1.0F / frame_notes_;
    for (std::size_t at = 0; at < shared.size(); ++at) shares[at] = share * shared[at];
    return shares;
  }

 private:
  int count_;
  int frame_notes_;
  std::vector<std::int16_t> counts_;
};

struct Path {
  std::vector<int> frames;  ///< The reference's frame for each of the performance's.
  float mean_score = 0;
  int transposition = 0;
};

/// While the performance moves on one frame, the reference moves on 0, 1 or 2, or jumps anywhere.
constexpr int kLongestStep = 2;
constexpr std::uint8_t kJump = kLongestStep + 1;

float step_cost(int step) { return step == 1 ? 0 : kWarpCost; }

/// For starting or ending this many frames from the reference's start or end.
float omission_cost(int frames) { return std::min(kJumpCost, 2 * kWarpCost * frames); }

/// One row of dynamic time warping. `previous` has kLongestStep cells of padding in front.
void take_best_steps(const float* __restrict previous, float after_jump, const float* __restrict similarities,
                     int count, float* __restrict scores, std::uint8_t* __restrict steps) {
  for (int frame = 0; frame < count; ++frame) {
    float best = after_jump;
    int best_step = kJump;
    for (int step = 0; step <= kLongestStep; ++step) {
      const float score = previous[frame - step] - step_cost(step);
      best_step = score > best ? step : best_step;
      best = score > best ? score : best;
    }
    scores[frame] = best + similarities[frame];
    steps[frame] = static_cast<std::uint8_t>(best_step);
  }
}

/// Dynamic time warping with jumps, a row for each frame of the performance.
class Warp {
 public:
  /// `scores` are those of the reference's frames before the first row.
  explicit Warp(std::vector<float> scores)
      : scores_(std::move(scores)), previous_(kLongestStep + scores_.size(), -INFINITY) {
    find_best();
  }

  void add_row(const std::vector<float>& similarities, float jump_cost) {
    const int width = static_cast<int>(scores_.size());
    rows_.push_back({std::vector<std::uint8_t>(width), best_frame_});
    std::ranges::copy(scores_, previous_.begin() + kLongestStep);
    take_best_steps(&previous_[kLongestStep], best_score() - jump_cost, similarities.data(), width,
                    scores_.data(), rows_.back().steps.data());
    find_best();
  }

  void charge_for_ending_early() {
    for (int frame = 0; frame < std::ssize(scores_); ++frame)
      scores_[frame] -= omission_cost(std::ssize(scores_) - 1 - frame);
    find_best();
  }

  int best_frame() const { return best_frame_; }
  float best_score() const { return scores_[best_frame_]; }

  /// The best way through the first `row_count` rows that ends on `frame`.
  std::vector<int> path_to(int row_count, int frame) const {
    std::vector<int> frames(row_count);
    for (int row = row_count - 1; row >= 0; --row) {
      frames[row] = frame;
      const std::uint8_t step = rows_[row].steps[frame];
      frame = step == kJump ? rows_[row].jump_origin : frame - step;
    }
    return frames;
  }

 private:
  struct Row {
    std::vector<std::uint8_t> steps;
    int jump_origin = 0;
  };

  void find_best() {
    best_frame_ = 0;
    float highest = scores_[0];
    for (int frame = 1; frame < std::ssize(scores_); ++frame) {
      if (scores_[frame] <= highest) [[likely]]
        continue;
      highest = scores_[frame];
      best_frame_ = frame;
    }
  }

  std::vector<float> scores_;
  std::vector<float> previous_;
  std::vector<Row> rows_;
  int best_frame_ = 0;
};

Path best_path(const Frames& reference, const Frames& performance) {
  std::vector<float> start(reference.count());
  for (int frame = 0; frame < reference.count(); ++frame) start[frame] = -omission_cost(frame);
  Warp warp(std::move(start));
  for (int row = 0; row < performance.count(); ++row)
    warp.add_row(performance.similarities(row, reference), kJumpCost);
  warp.charge_for_ending_early();
  return {warp.path_to(performance.count(), warp.best_frame()), warp.best_score() / performance.count()};
}

/// Where the reference plays a passage twice, a jump from anywhere in one playing to the same place in the
/// other scores alike, and chance would decide. So the jump into `jump_row` is put off for as long as playing
/// on does about as well: a repeat that is not taken is then left out whole, and one that is taken needs no
/// jump. Returns how many rows it was put off.
int postpone_jump(const Frames& reference, const Frames& performance, int jump_row,
                  std::vector<int>& frames) {
  std::vector<float> start(reference.count(), -INFINITY);
  start[jump_row == 0 ? 0 : frames[jump_row - 1]] = 0;
  Warp onward(std::move(start));
  float to_beat = 0;
  float best_lead = 0;
  int best_rows = 0;
  int best_frame = 0;
  for (int row = jump_row; row < performance.count() && onward.best_score() - to_beat > best_lead - kJumpCost;
       ++row) {
    const std::vector<float> similarities = performance.similarities(row, reference);
    onward.add_row(similarities, INFINITY);
    to_beat += similarities[frames[row]] - kAllowance;
    if (onward.best_score() - to_beat <= best_lead) continue;
    best_lead = onward.best_score() - to_beat;
    best_rows = row + 1 - jump_row;
    best_frame = onward.best_frame();
  }
  std::ranges::copy(onward.path_to(best_rows, best_frame), frames.begin() + jump_row);
  return best_rows;
}

void postpone_jumps(const Frames& reference, const Frames& performance, std::vector<int>& frames) {
  for (int row = 0; row < performance.count(); ++row) {
    const int step = frames[row] - (row == 0 ? 0 : frames[row - 1]);
    if (step < 0 || step > kLongestStep) row += postpone_jump(reference, performance, row, frames);
  }
}

std::array<double, kPitches> pitch_profile(std::span<const Note> notes) {
  std::array<double, kPitches> profile{};
  for (const Note& note : notes) ++profile[note.pitch % kPitches];
  for (double& count : profile) count = std::sqrt(count);
  return profile;
}

/// Those under which the two pitch profiles are most alike, best first, and then none.
std::vector<int> likely_transpositions(std::span<const Note> reference, std::span<const Note> performance) {
  const auto from = pitch_profile(reference);
  const auto to = pitch_profile(performance);
  std::vector<std::pair<double, int>> ranked;
  for (int shift = -kWidestTransposition; shift <= kWidestTransposition; ++shift) {
    double overlap = 0;
    for (int pitch = std::max(0, -shift); pitch < std::min(kPitches, kPitches - shift); ++pitch)
      overlap += from[pitch] * to[pitch + shift];
    ranked.emplace_back(-overlap, shift);
  }
  std::ranges::sort(ranked);
  std::vector<int> shifts;
  shifts.reserve(kTranspositionsTried + 1);
  for (int rank = 0; rank < kTranspositionsTried; ++rank) shifts.push_back(ranked[rank].second);
  if (std::ranges::count(shifts, 0) == 0) shifts.push_back(0);
  return shifts;
}

}  // namespace

Guide find_guide(std::span<const Note> reference, std::span<const Note> performance) {
  const int most_notes = static_cast<int>(std::max(reference.size(), performance.size()));
  const int hop = std::max(kShortestHopNotes, (most_notes + kMostFrames - 1) / kMostFrames);
  const Frames reference_frames(reference, hop, kReferenceFrameHops, 0);
  Path best;
  for (const int transposition : likely_transpositions(reference, performance)) {
    Path path = best_path(reference_frames, Frames(performance, hop, kPerformanceFrameHops, transposition));
    path.transposition = transposition;
    if (best.frames.empty() || path.mean_score > best.mean_score) best = std::move(path);
    if (best.mean_score > kConvincingScore) break;
  }
  postpone_jumps(reference_frames, Frames(performance, hop, kPerformanceFrameHops, best.transposition),
                 best.frames);
  Guide guide{std::vector<int>(performance.size()), hop, best.transposition};
  for (int note = 0; note < std::ssize(performance); ++note)
    guide.places[note] = std::min<int>(best.frames[note / hop] * hop + note % hop, reference.size() - 1);
  return guide;
}

}  // namespace agogic
