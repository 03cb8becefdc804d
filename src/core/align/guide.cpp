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
constexpr int kHopsPerFrame = 3;
/// Frames lengthen to stay below this count, which bounds the table of steps at 6 MB.
constexpr int kMostFrames = 2500;

// A frame scores the share of its notes that the other frame has too: about 0.85 in the right place and 0.35
// elsewhere in the piece. The costs are in that unit, and were chosen on asap/train.
constexpr float kWarpCost = 0.15F;
constexpr float kJumpCost = 3;
/// A mean score that the wrong key does not reach, so that no other transposition need be tried.
constexpr float kConvincingScore = 0.7F;
constexpr int kWidestTransposition = 24;
constexpr int kTranspositionsTried = 3;

/// Overlapping runs of notes, as counts of each pitch.
class Frames {
 public:
  Frames(std::span<const Note> notes, int hop_notes, int transposition)
      : count_((static_cast<int>(notes.size()) + hop_notes - 1) / hop_notes),
        frame_notes_(kHopsPerFrame * hop_notes),
        counts_(kPitches * count_) {
    for (int index = 0; index < std::ssize(notes); ++index) {
      const int pitch = notes[index].pitch - transposition;
      if (pitch < 0 || pitch >= kPitches) continue;
      const int centre = index / hop_notes;
      for (int frame = std::max(0, centre - 1); frame <= std::min(count_ - 1, centre + 1); ++frame)
        ++counts_[pitch * count_ + frame];
    }
  }

  int count() const { return count_; }

  /// The histogram intersection of one frame with one of `other`.
  float similarity(int frame, const Frames& other, int other_frame) const {
    int shared = 0;
    for (int pitch = 0; pitch < kPitches; ++pitch)
      shared += std::min(of_pitch(pitch)[frame], other.of_pitch(pitch)[other_frame]);
    return static_cast<float>(shared) / frame_notes_;
  }

  /// Adds the same for all of `other`'s frames to `scores`, in loops that the compiler vectorises.
  void add_similarities(int frame, const Frames& other, std::span<float> scores) const {
    std::vector<std::int16_t> shared(scores.size());
    for (int pitch = 0; pitch < kPitches; ++pitch) {
      const std::int16_t own = of_pitch(pitch)[frame];
      if (own == 0) continue;
      const std::int16_t* others = other.of_pitch(pitch);
      for (std::size_t at = 0; at < shared.size(); ++at) shared[at] += others[at] < own ? others[at] : own;
    }
    const float share = 1.0F / frame_notes_;
    for (std::size_t at = 0; at < shared.size(); ++at) scores[at] += share * shared[at];
  }

 private:
  const std::int16_t* of_pitch(int pitch) const { return &counts_[pitch * count_]; }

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
void take_best_steps(const float* __restrict previous, float after_jump, int count, float* __restrict scores,
                     std::uint8_t* __restrict steps) {
  for (int frame = 0; frame < count; ++frame) {
    float best = after_jump;
    int best_step = kJump;
    for (int step = 0; step <= kLongestStep; ++step) {
      const float score = previous[frame - step] - step_cost(step);
      best_step = score > best ? step : best_step;
      best = score > best ? score : best;
    }
    scores[frame] = best;
    steps[frame] = static_cast<std::uint8_t>(best_step);
  }
}

int best_frame(std::span<const float> scores) {
  int best = 0;
  float highest = scores[0];
  for (int frame = 1; frame < std::ssize(scores); ++frame) {
    if (scores[frame] <= highest) continue;
    highest = scores[frame];
    best = frame;
  }
  return best;
}

Path warp_with_jumps(const Frames& reference, const Frames& performance) {
  const int width = reference.count();
  std::vector<std::uint8_t> steps(performance.count() * width);
  std::vector<int> jump_origins(performance.count());
  std::vector<float> previous(kLongestStep + width, -INFINITY);
  std::vector<float> scores(width);
  for (int frame = 0; frame < width; ++frame) scores[frame] = -omission_cost(frame);
  performance.add_similarities(0, reference, scores);
  for (int row = 1; row < performance.count(); ++row) {
    jump_origins[row] = best_frame(scores);
    std::ranges::copy(scores, previous.begin() + kLongestStep);
    take_best_steps(&previous[kLongestStep], scores[jump_origins[row]] - kJumpCost, width, scores.data(),
                    &steps[row * width]);
    performance.add_similarities(row, reference, scores);
  }
  for (int frame = 0; frame < width; ++frame) scores[frame] -= omission_cost(width - 1 - frame);

  int frame = best_frame(scores);
  Path path{std::vector<int>(performance.count()), scores[frame] / performance.count()};
  for (int row = performance.count() - 1; row >= 0; --row) {
    path.frames[row] = frame;
    const std::uint8_t step = steps[row * width + frame];
    frame = step == kJump ? jump_origins[row] : frame - step;
  }
  return path;
}

bool is_jump(int from_frame, int to_frame) {
  return to_frame < from_frame || to_frame > from_frame + kLongestStep;
}

/// Where the reference repeats a passage and the performance does not, a jump from anywhere in the first
/// playing to the same place in the second scores alike. Moving it as late as it can go leaves the second
/// playing out whole, the same in every performance. Returns the row at which the jump then is.
int postpone_jump(const Frames& reference, const Frames& performance, int jump_row,
                  std::vector<int>& frames) {
  constexpr float kAllowance = 0.1F;  // Above the difference between two playings of the same frame.
  std::vector<int> onward;
  std::size_t best_length = 0;
  float lead = 0;
  float best_lead = 0;
  int frame = frames[jump_row - 1];
  for (int row = jump_row; row < performance.count() && lead > best_lead - kJumpCost; ++row) {
    float best = -INFINITY;
    const int from = frame;
    for (int to = from; to <= std::min(from + kLongestStep, reference.count() - 1); ++to) {
      const float score = performance.similarity(row, reference, to) - step_cost(to - from) / 2;
      if (score <= best) continue;
      best = score;
      frame = to;
    }
    onward.push_back(frame);
    lead += best + kAllowance - performance.similarity(row, reference, frames[row]);
    if (lead <= best_lead) continue;
    best_lead = lead;
    best_length = onward.size();
  }
  std::copy_n(onward.begin(), best_length, frames.begin() + jump_row);
  return jump_row + static_cast<int>(best_length);
}

Path find_path(const Frames& reference, const Frames& performance) {
  Path path = warp_with_jumps(reference, performance);
  for (int row = 1; row < performance.count(); ++row)
    if (is_jump(path.frames[row - 1], path.frames[row]))
      row = postpone_jump(reference, performance, row, path.frames);
  return path;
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
  for (int rank = 0; rank < kTranspositionsTried; ++rank) shifts.push_back(ranked[rank].second);
  if (std::ranges::count(shifts, 0) == 0) shifts.push_back(0);
  return shifts;
}

}  // namespace

Guide find_guide(std::span<const Note> reference, std::span<const Note> performance) {
  const int most_notes = static_cast<int>(std::max(reference.size(), performance.size()));
  const int hop = std::max(kShortestHopNotes, (most_notes + kMostFrames - 1) / kMostFrames);
  const Frames reference_frames(reference, hop, 0);
  Path best;
  for (const int transposition : likely_transpositions(reference, performance)) {
    Path path = find_path(reference_frames, Frames(performance, hop, transposition));
    path.transposition = transposition;
    if (best.frames.empty() || path.mean_score > best.mean_score) best = std::move(path);
    if (best.mean_score > kConvincingScore) break;
  }
  Guide guide{std::vector<int>(performance.size()), hop, best.transposition};
  for (int note = 0; note < std::ssize(performance); ++note)
    guide.places[note] = std::min<int>(best.frames[note / hop] * hop + note % hop, reference.size() - 1);
  return guide;
}

}  // namespace agogic
