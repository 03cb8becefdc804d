#include "core/check/faults.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <map>
#include <utility>

#include "core/base/random.hpp"
#include "core/base/statistics.hpp"
#include "core/beats/onsets.hpp"
#include "core/check/offset.hpp"

namespace agogic {
namespace {

using Faults = std::vector<Fault>;

constexpr std::size_t kMostOfOneKind = 20;
constexpr double kLeastOffsetSeconds = 0.02;            // Less is within the spread of a chord.
constexpr double kShortestIntervalSeconds = 0.125;      // 480 beats a minute.
constexpr double kShortestLoneIntervalSeconds = 0.105;  // In a presto, single beats come close to this.
constexpr double kLongestIntervalSeconds = 10;          // 6 beats a minute.

/// The median of the intervals about one of them.
double usual_interval(const std::vector<double>& intervals, std::size_t index) {
  constexpr std::size_t kReach = 4;
  return median({intervals.begin() + (index - std::min(index, kReach)),
                 intervals.begin() + std::min(index + kReach + 1, intervals.size())});
}

/// A very short interval that is a fraction of those around it.
bool is_duplicate(const std::vector<double>& intervals, std::size_t index) {
  if (intervals[index] >= kShortestIntervalSeconds) return false;
  const double share = intervals[index] <= kEventWidthSeconds ? 0.5 : 0.2;
  return intervals[index] < 0.01 || intervals[index] < share * usual_interval(intervals, index);
}

void add_duplicate_beats(Faults& faults, const std::vector<double>& beats,
                         const std::vector<double>& intervals) {
  for (std::size_t i = 0, found = 0; i < intervals.size() && found < kMostOfOneKind; ++i) {
    if (!is_duplicate(intervals, i)) continue;
    faults.push_back({FaultKind::kDuplicateBeat, beats[i],
                      std::format("Two beats are {:.0f} ms apart.", 1000 * intervals[i])});
    ++found;
  }
}

/// One fault for each run of impossible intervals.
void add_impossible_tempi(Faults& faults, const std::vector<double>& beats,
                          const std::vector<double>& intervals) {
  const auto impossible = [&](std::size_t i) {
    if (intervals[i] >= kShortestIntervalSeconds) return intervals[i] > kLongestIntervalSeconds;
    if (is_duplicate(intervals, i)) return false;
    return intervals[i] < kShortestLoneIntervalSeconds ||
           usual_interval(intervals, i) < kShortestIntervalSeconds;
  };
  for (std::size_t i = 0, found = 0; i < intervals.size() && found < kMostOfOneKind; ++i) {
    if (!impossible(i) || (i > 0 && impossible(i - 1))) continue;
    faults.push_back({FaultKind::kImpossibleTempo, beats[i],
                      std::format("A beat lasts {:.3f} s, which is {:.1f} beats a minute.", intervals[i],
                                  60 / intervals[i])});
    ++found;
  }
}

/// The summed salience of the onsets on which the beats fall when shifted.
double salience_under(const std::vector<double>& beats, double shift_seconds, const Onsets& onsets) {
  double sum = 0;
  for (const double beat : beats) {
    const auto onset = std::ranges::lower_bound(onsets.list, beat + shift_seconds - kLeastOffsetSeconds, {},
                                                &Onset::seconds);
    if (onset != onsets.list.end() && onset->seconds <= beat + shift_seconds + kLeastOffsetSeconds)
      sum += onset->salience;
  }
  return sum;
}

void add_misfit(Faults& faults, const std::vector<double>& beats, const std::vector<double>& events,
                const Sequence& sequence) {
  constexpr std::size_t kFewestBeatsToJudge = 50;
  const OffsetFit fit = fit_offset(beats, events);
  const double count = beats.size();
  const double above_chance = fit.when_shifted - fit.by_chance;
  // Another performance's beats match here and there. Even loose tapping gains more than this share.
  if (beats.size() >= kFewestBeatsToJudge && above_chance < 0.25 * (count - fit.by_chance)) {
    faults.push_back(
        {FaultKind::kUnrelated, beats.front(),
         "The beats fall on notes hardly more often than by chance. They may be another performance's."});
    return;
  }
  // By chance the count is binomial, and the best of all the shifts lies about four deviations above its
  // mean.
  const double chance_deviation = std::sqrt(fit.by_chance * std::max(0.1, 1 - fit.by_chance / count));
  const bool gains = fit.when_shifted - fit.on_events > std::max(0.05 * count, std::sqrt(count));
  if (above_chance < 5 * chance_deviation || !gains || std::abs(fit.shift_seconds) < kLeastOffsetSeconds)
    return;
  // Syncopated playing has more notes off the beat than on it. Beats that fit already must gain in accent
  // too.
  if (fit.on_events - fit.by_chance > above_chance / 2) {
    const Onsets onsets = find_onsets(sequence, {.tracker = Tracker::kAgents});
    if (salience_under(beats, fit.shift_seconds, onsets) < 1.1 * salience_under(beats, 0, onsets)) return;
  }
  faults.push_back(
      {FaultKind::kOffset, beats.front(),
       std::format(
           "The beats are {:.0f} ms {} the notes: moved, {:.0f} % fall on a note instead of {:.0f} %.",
           1000 * std::abs(fit.shift_seconds), fit.shift_seconds < 0 ? "behind" : "ahead of",
           100 * fit.when_shifted / count, 100 * fit.on_events / count)});
}

/// An annotation may count on through the last chord to the end of its bar.
void add_beats_past_end(Faults& faults, const std::vector<double>& beats, const Sequence& sequence,
                        double last_onset_seconds) {
  constexpr int kLongestLastChord = 4;  // In beats.
  double end_seconds = last_onset_seconds;
  for (const Note& note : sequence.notes)
    end_seconds = std::max(end_seconds, note.onset_seconds + note.sounding_seconds);
  auto first = std::ranges::upper_bound(beats, last_onset_seconds + kEventWidthSeconds);
  const auto count = beats.end() - first;
  if (count == 0 || (count <= kLongestLastChord && beats.back() <= end_seconds + kEventWidthSeconds)) return;
  faults.push_back({FaultKind::kBeatsPastEnd, *first,
                    std::format("{} after the last note, by up to {:.1f} s.",
                                count == 1 ? "A beat comes" : std::format("{} beats come", count),
                                beats.back() - last_onset_seconds)});
}

void mix(std::uint64_t& hash, std::int64_t value) {
  hash = Random(hash ^ static_cast<std::uint64_t>(value)).next();
}

void mix_time(std::uint64_t& hash, double seconds) { mix(hash, std::llround(seconds * 1000)); }

void add_duplicate_files(std::vector<Faults>& faults, std::span<const Digest> collection,
                         std::uint64_t Digest::* hash, std::string_view things) {
  std::map<std::uint64_t, std::vector<std::size_t>> holders;
  for (std::size_t i = 0; i < collection.size(); ++i)
    if (collection[i].*hash != 0) holders[collection[i].*hash].push_back(i);
  for (const auto& [value, alike] : holders) {
    if (alike.size() < 2) continue;
    for (const std::size_t i : alike)
      faults[i].push_back(
          {FaultKind::kDuplicateFile, kMissing,
           std::format("It has the same {} as {}.", things, collection[alike[i == alike[0] ? 1 : 0]].name)});
  }
}

}  // namespace

std::string_view name_of(FaultKind kind) {
  constexpr std::array<std::string_view, 8> kNames{"duplicate-beat", "impossible-tempo", "offset",
                                                   "beats-past-end", "unrelated",        "too-few-beats",
                                                   "unpaired",       "duplicate-file"};
  return kNames[std::to_underlying(kind)];
}

Faults find_faults(const Performance& performance) {
  const std::vector<double> beats = times_of(performance.annotated);
  if (beats.empty() && performance.annotation_path.empty()) return {};
  if (beats.size() < 2)
    return {{FaultKind::kTooFewBeats, kMissing, "The annotation has fewer than two beats."}};
  Faults faults;
  const std::vector<double> intervals = differences(beats);
  add_duplicate_beats(faults, beats, intervals);
  add_impossible_tempi(faults, beats, intervals);
  if (!performance.sequence) return faults;
  const std::vector<double> events = event_times(find_events(*performance.sequence));
  add_misfit(faults, beats, events, *performance.sequence);
  add_beats_past_end(faults, beats, *performance.sequence, events.empty() ? 0 : events.back());
  std::ranges::stable_sort(faults, {}, &Fault::kind);
  return faults;
}

Digest digest_of(const Performance& performance) {
  Digest digest{performance.name, performance.sequence != nullptr, !performance.annotated.empty()};
  if (const Sequence* sequence = performance.sequence.get()) {
    for (const std::vector<Note>* notes : {&sequence->notes, &sequence->drums}) {
      for (const Note& note : *notes) {
        mix_time(digest.notes, note.onset_seconds - notes->front().onset_seconds);  // A copy may be trimmed.
        mix(digest.notes, note.pitch);
      }
    }
  }
  for (const Beat& beat : performance.annotated) mix_time(digest.beats, beat.seconds);
  return digest;
}

std::vector<Faults> find_collection_faults(std::span<const Digest> collection) {
  std::vector<Faults> faults(collection.size());
  const bool any_notes = std::ranges::any_of(collection, &Digest::notes);
  const bool any_beats = std::ranges::any_of(collection, &Digest::beats);
  for (std::size_t i = 0; i < collection.size(); ++i) {
    if (any_beats && collection[i].beats == 0)
      faults[i].push_back({FaultKind::kUnpaired, kMissing, "No annotation has this MIDI file's name."});
    else if (any_notes && collection[i].notes == 0)
      faults[i].push_back({FaultKind::kUnpaired, kMissing, "No MIDI file has this annotation's name."});
  }
  add_duplicate_files(faults, collection, &Digest::notes, "notes");
  add_duplicate_files(faults, collection, &Digest::beats, "beats");
  return faults;
}

}  // namespace agogic
