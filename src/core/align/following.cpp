#include "core/align/following.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <deque>

#include "core/align/tempo_clock.hpp"

namespace agogic {
namespace {

// Costs are roughly negative log likelihoods. All were chosen on asap/train, where halving or doubling any
// one of them moves the beat F-measure by less than 0.005.
constexpr float kExtraCost = 4;    ///< For a performed note without a link.
constexpr float kMissingCost = 2;  ///< For a reference note without one.
constexpr float kExtraTrillCost = 1.5F;
constexpr float kMissingTrillCost = 0.4F;
constexpr float kTrillSeconds = 0.3F;
/// A leap is paid for in instalments: at its whole cost it would be pruned before it could prove itself.
constexpr float kLeapInstalment = 2.5F;
constexpr int kLeapInstalments = 7;
constexpr float kStrayCost = 1.5F;  ///< For each note taken far from the guide.
constexpr float kBeamCost = 20;
constexpr int kBeamWidth = 20;
/// How far from the latest linked note a link is looked for. Less than the 64 bits of Hypothesis::used.
constexpr int kReachNotes = 48;
constexpr int kChoicesAhead = 3;

/// Whether each note follows one of its own pitch so soon that it is part of a trill or a tremolo, in which
/// performers play as many notes as they like.
std::vector<bool> find_trills(std::span<const Note> notes) {
  std::array<double, 256> latest_seconds;
  latest_seconds.fill(-INFINITY);
  std::vector<bool> trills;
  for (const Note& note : notes) {
    trills.push_back(note.onset_seconds - latest_seconds[note.pitch] < kTrillSeconds);
    latest_seconds[note.pitch] = note.onset_seconds;
  }
  return trills;
}

/// The reference, arranged for the search.
struct Target {
  explicit Target(std::span<const Note> notes) {
    const std::vector<bool> trills = find_trills(notes);
    double passed = 0;
    int earlier = 0;
    for (int index = 0; index < std::ssize(notes); ++index) {
      by_pitch[notes[index].pitch].push_back(index);
      missing_costs.push_back(trills[index] ? kMissingTrillCost : kMissingCost);
      while (notes[earlier].onset_seconds < notes[index].onset_seconds - TempoClock::kChordSeconds)
        passed += missing_costs[earlier++];
      passing_costs.push_back(passed);
    }
  }

  std::array<std::vector<int>, 256> by_pitch;
  std::vector<float> missing_costs;   ///< For leaving a note out; a link to it earns this back.
  std::vector<double> passing_costs;  ///< For leaving out everything before a note's chord.
};

struct Hypothesis {
  double cost = 0;
  TempoClock clock;
  std::uint64_t used = 0;  ///< Bit b: the reference note `front - b` is linked.
  int front = -1;          ///< The latest linked note of the reference; -1 before the first link.
  int last = -1;           ///< The one linked most recently.
  int instalments_due = 0;
  int trail = -1;  ///< Its entry among the steps.
};

/// One way to go on from a hypothesis.
struct Move {
  double cost = 0;
  int from = 0;
  int last = -1;  ///< Of the moves that end on the same reference note, only the cheapest is kept.
  enum Kind : std::uint8_t { kExtra, kLink, kLeap } kind = kExtra;
};

struct Step {
  NoteLink link;
  int previous = -1;
  bool leap = false;
};

class Search {
 public:
  Search(std::span<const Note> reference, std::span<const Note> performance, const Guide& guide)
      : reference_(reference),
        performance_(performance),
        guide_(guide),
        target_(reference),
        trills_(find_trills(performance)),
        slots_(reference.size() + 1, -1) {}

  void take(int note) {
    const int pitch = performance_[note].pitch - guide_.transposition;
    if (pitch < 0 || pitch >= std::ssize(target_.by_pitch)) return;
    const std::vector<int>& choices = target_.by_pitch[pitch];
    cheapest_ = INFINITY;
    for (int from = 0; from < std::ssize(beam_); ++from) offer_moves(from, note, choices);
    offer_leaps(note, choices);
    keep_best_moves();
    next_beam_.clear();
    for (const Move& move : moves_) next_beam_.push_back(after(move, note));
    std::swap(beam_, next_beam_);
    moves_.clear();
  }

  std::vector<std::vector<NoteLink>> runs() const {
    // A hypothesis that stops short has not yet paid for the notes that it leaves out.
    const Hypothesis best = std::ranges::min(beam_, {}, [&](const Hypothesis& one) {
      return one.cost - (one.front < 0 ? 0 : target_.passing_costs[one.front]);
    });
    std::vector<Step> path;
    for (int step = best.trail; step >= 0; step = steps_[step].previous) path.push_back(steps_[step]);
    std::ranges::reverse(path);
    std::vector<std::vector<NoteLink>> found;
    for (const Step& step : path) {
      if (step.leap) found.emplace_back();
      found.back().push_back(step.link);
    }
    return found;
  }

 private:
  /// Where the guide puts `note`, going by the note `lead` later. Near a jump these differ.
  int guided_place(int note, int lead) const {
    const int other = std::clamp<int>(note + lead, 0, performance_.size() - 1);
    return guide_.places[other] - (other - note);
  }

  bool is_astray(int place, int note) const {
    const int hop = guide_.hop_notes;
    for (const int lead : {0, 3 * hop, -3 * hop})
      if (std::abs(place - guided_place(note, lead)) <= 5 * hop) return false;
    return true;
  }

  void offer(const Move& move) {
    if (move.cost > cheapest_ + kBeamCost) return;
    cheapest_ = std::min(cheapest_, move.cost);
    int& slot = slots_[move.last + 1];
    if (slot < 0) {
      slot = static_cast<int>(moves_.size());
      moves_.push_back(move);
    } else if (move.cost < moves_[slot].cost) {
      moves_[slot] = move;
    }
  }

  void offer_moves(int from, int note, const std::vector<int>& choices) {
    const Hypothesis& now = beam_[from];
    const double cost = now.cost + (is_astray(now.front, note) ? kStrayCost : 0) +
                        (now.instalments_due > 0 ? kLeapInstalment : 0);
    if (now.front >= 0) {
      auto choice = std::ranges::upper_bound(choices, now.front);
      // Of the notes passed over, only the latest of this pitch can still come.
      if (choice != choices.begin() && now.front - choice[-1] < kReachNotes &&
          !(now.used >> (now.front - choice[-1]) & 1))
        --choice;
      for (int tried = 0; tried < kChoicesAhead && choice != choices.end(); ++tried, ++choice) {
        if (*choice - now.front > kReachNotes) break;
        const double passing =
            std::max(0.0, target_.passing_costs[*choice] - target_.passing_costs[now.front]);
        const double untimed = cost + passing - target_.missing_costs[*choice];
        if (untimed > cheapest_ + kBeamCost) break;
        offer({untimed + now.clock.timing_cost(onsets_of(*choice, note)), from, *choice, Move::kLink});
      }
    }
    offer({cost + (trills_[note] ? kExtraTrillCost : kExtraCost), from, now.last, Move::kExtra});
  }

  /// From the best hypothesis to the guide's place, if that is elsewhere.
  void offer_leaps(int note, const std::vector<int>& choices) {
    const Hypothesis& best = beam_.front();
    const int hop = guide_.hop_notes;
    for (const int lead : {0, 3 * hop}) {
      const int place = guided_place(note, lead);
      if (best.front >= 0 && std::abs(place - best.front) <= 2 * hop) continue;
      const auto nearest = std::ranges::lower_bound(choices, place);
      const auto first = nearest - std::min<std::ptrdiff_t>(kChoicesAhead, nearest - choices.begin());
      const auto end = nearest + std::min<std::ptrdiff_t>(kChoicesAhead, choices.end() - nearest);
      for (auto choice = first; choice != end; ++choice) {
        if (std::abs(*choice - place) > 2 * hop) continue;
        const double cost = best.front >= 0
                                ? kExtraCost + kLeapInstalment * (1 + best.instalments_due)
                                : std::min<double>(target_.passing_costs[*choice], kExtraCost - 1);
        offer({best.cost + cost, 0, *choice, Move::kLeap});
      }
    }
  }

  /// Leaves them cheapest first.
  void keep_best_moves() {
    for (const Move& move : moves_) slots_[move.last + 1] = -1;
    std::erase_if(moves_, [&](const Move& move) { return move.cost > cheapest_ + kBeamCost; });
    std::ranges::sort(moves_, [](const Move& a, const Move& b) {
      return a.cost != b.cost ? a.cost < b.cost : a.last < b.last;
    });
    if (moves_.size() > kBeamWidth) moves_.resize(kBeamWidth);
  }

  /// At the tempo that the next notes would have if they all corresponded.
  TempoClock starting_clock(int place, int note) const {
    const int ahead = std::min<int>({4 * guide_.hop_notes, static_cast<int>(reference_.size()) - 1 - place,
                                     static_cast<int>(performance_.size()) - 1 - note});
    return {onsets_of(place, note), onsets_of(place + ahead, note + ahead)};
  }

  TimePair onsets_of(int place, int note) const {
    return {reference_[place].onset_seconds, performance_[note].onset_seconds};
  }

  Hypothesis after(const Move& move, int note) {
    Hypothesis next = beam_[move.from];
    next.cost = move.cost;
    next.instalments_due = std::max(0, next.instalments_due - 1);
    if (move.kind == Move::kExtra) return next;
    if (move.kind == Move::kLeap) {
      next.clock = starting_clock(move.last, note);
      next.instalments_due = next.front >= 0 ? kLeapInstalments - 1 : 0;
      next.front = move.last;
      next.used = 0;
    } else {
      next.clock.advance(onsets_of(move.last, note));
      next.used <<= std::max(0, move.last - next.front);
      next.front = std::max(next.front, move.last);
    }
    next.used |= std::uint64_t{1} << (next.front - move.last);
    next.last = move.last;
    steps_.push_back({{move.last, note}, next.trail, move.kind == Move::kLeap});
    next.trail = static_cast<int>(steps_.size()) - 1;
    return next;
  }

  std::span<const Note> reference_;
  std::span<const Note> performance_;
  const Guide& guide_;
  Target target_;
  std::vector<bool> trills_;
  std::vector<int> slots_;  ///< For each value of Move::last, from -1, its index among the moves or -1.
  std::vector<Hypothesis> beam_{Hypothesis{}};  ///< Cheapest first.
  std::vector<Hypothesis> next_beam_;
  std::vector<Move> moves_;
  std::deque<Step> steps_;
  double cheapest_ = 0;
};

}  // namespace

std::vector<std::vector<NoteLink>> follow(std::span<const Note> reference, std::span<const Note> performance,
                                          const Guide& guide) {
  Search search(reference, performance, guide);
  for (int note = 0; note < std::ssize(performance); ++note) search.take(note);
  return search.runs();
}

}  // namespace agogic
