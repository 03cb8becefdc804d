#include "core/align/mending.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/align/time_map.hpp"

namespace agogic {
namespace {

// Chosen on asap/train.
/// How far from its expected time a note is looked for, where the tempo is known.
constexpr double kReachSeconds = 0.25;
/// So many reference notes beyond either end of the stretch may gain a link.
constexpr int kMarginNotes = 4;
/// The played notes tried on either side of the expected time.
constexpr int kChoices = 2;

/// A possible link.
struct Candidate {
  NoteLink link;
  double gain = 0;  ///< Of the best chain that ends with it.
  int previous = -1;
};

struct Expected {
  int note = 0;
  double seconds = 0;
  double reach_seconds = 0;
};

/// The pairing, in order, of one pitch's expected and played notes that gains most.
void pair_notes(std::span<const Expected> expected, std::span<const int> played,
                std::span<const Note> performance, std::vector<NoteLink>& links) {
  std::vector<Candidate> candidates;
  std::vector<int> best_before(played.size() + 1,
                               -1);  // The best chain within the first so many played notes.
  int known = 0;                     // Later entries equal this one.
  const auto gain_of = [&](int chain) { return chain < 0 ? 0 : candidates[chain].gain; };
  for (const Expected& note : expected) {
    const int nearest = std::ranges::lower_bound(played, note.seconds, {},
                                                 [&](int one) { return performance[one].onset_seconds; }) -
                        played.begin();
    const int first = std::max(0, nearest - kChoices);
    const int end = std::min<int>(played.size(), nearest + kChoices);
    for (; known < end; ++known) best_before[known + 1] = best_before[known];
    for (int at = end - 1; at >= first; --at) {
      const double error =
          std::abs(performance[played[at]].onset_seconds - note.seconds) / note.reach_seconds;
      const double gain = 1 - error;
      if (gain <= 0) continue;
      candidates.push_back({{note.note, played[at]}, gain + gain_of(best_before[at]), best_before[at]});
      for (int after = at + 1; after <= known && gain_of(best_before[after]) < candidates.back().gain;
           ++after)
        best_before[after] = static_cast<int>(candidates.size()) - 1;
    }
  }
  for (int chain = best_before[known]; chain >= 0; chain = candidates[chain].previous)
    links.push_back(candidates[chain].link);
}

}  // namespace

std::vector<NoteLink> mend(const std::vector<NoteLink>& links, std::span<const Note> reference,
                           std::span<const Note> performance, int transposition) {
  const TimeMap map(linked_onsets(links, reference, performance));
  const auto [low, high] = std::ranges::minmax(links, {}, &NoteLink::reference);
  const int first = std::max(0, low.reference - kMarginNotes);
  const int end = std::min<int>(reference.size(), high.reference + 1 + kMarginNotes);

  std::array<std::vector<Expected>, 256> expected;
  for (int note = first; note < end; ++note) {
    const double seconds = reference[note].onset_seconds;
    expected[static_cast<std::uint8_t>(reference[note].pitch + transposition)].push_back(
        {note, map.performance_seconds(seconds), kReachSeconds + map.gap_seconds(seconds)});
  }
  std::array<std::vector<int>, 256> played;
  for (int note = links.front().performance; note <= links.back().performance; ++note)
    played[performance[note].pitch].push_back(note);

  std::vector<NoteLink> mended;
  for (std::size_t pitch = 0; pitch < played.size(); ++pitch)
    pair_notes(expected[pitch], played[pitch], performance, mended);
  std::ranges::sort(mended, {}, &NoteLink::performance);
  return mended.empty() ? links : mended;
}

}  // namespace agogic
