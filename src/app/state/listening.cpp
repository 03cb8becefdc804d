#include "app/state/listening.hpp"

#include <algorithm>

#include "app/browser.hpp"
#include "core/pipeline/board.hpp"

namespace agogic::app {
namespace {

/// A chord's first notes come a little before its beat, so a passage starts and ends this much early.
constexpr double kLeadSeconds = 0.06;
constexpr double kShortestLoopSeconds = 0.25;

Outcome<Lane> clicked_lane(const Results& results, Clicks clicks) {
  const PerformanceStudy& study = results.beats;
  if (clicks == Clicks::kTracked && study.tracked.contains(study.shown)) return study.tracked.at(study.shown);
  return study.adjusted ? study.adjusted : study.working.lane;
}

}  // namespace

Range extent_of(const Performance& performance) {
  double end = 0;
  for (const Beat& beat : performance.annotated) end = std::max(end, beat.seconds);
  if (const auto& sequence = performance.sequence) {
    for (const Note& note : sequence->notes) end = std::max(end, note.onset_seconds + note.sounding_seconds);
    if (!sequence->drums.empty()) end = std::max(end, sequence->drums.back().onset_seconds);
  }
  return {0, end + 1};
}

void Listening::play_from(double seconds) {
  start_seconds_ = seconds;
  passage_.reset();
  warp_.reset();
  last_tap_seconds.reset();
}

void Listening::play_passage(Range seconds, std::optional<Warp> warp) {
  play_from(seconds.from - kLeadSeconds);
  passage_ = {seconds.from - kLeadSeconds, seconds.to - kLeadSeconds};
  warp_ = std::move(warp);
}

void Listening::seek(Viewing& viewing, double seconds) {
  viewing.cursor_seconds = seconds;
  if (playing()) play_from(seconds);
}

void Listening::stop(Viewing& viewing) {
  if (const double seconds = playhead(); !is_missing(seconds)) viewing.cursor_seconds = seconds;
  if (sounding_) browser::stop();
  *this = {};
}

void Listening::carry_over(const Warp& warp) {
  if (const double seconds = start_seconds_.value_or(playhead()); !is_missing(seconds))
    start_seconds_ = warp(seconds);
  if (passage_) passage_ = {warp(passage_->from), warp(passage_->to)};
  warp_.reset();
}

double Listening::playhead() const { return sounding_ ? browser::playhead() : kMissing; }

void Listening::follow(const Results& results, const Viewing& viewing) {
  if (!results.has_performances() || (!start_seconds_ && is_missing(playhead()))) {
    // A sound that has reached its end is left to ring out.
    if (sounding_ && !results.has_performances()) browser::stop();
    *this = {};
    return;
  }
  const Performance& performance = results.selected();
  const Outcome<Lane> lane = clicked_lane(results, viewing.clicks);
  if (lane.pending() || performance.id != viewing.performance_id) return;
  const ResultKey key = key_of(lane.key, viewing.clicks, viewing.speed, viewing.loop);
  if (!start_seconds_ && (key == sound_key_ || last_tap_seconds)) return;

  if (viewing.loop && !passage_) passage_ = viewing.seconds;
  Range range = passage_.value_or(extent_of(performance));
  range.to = std::max(range.to, range.from + kShortestLoopSeconds);
  const double start = start_seconds_.value_or(playhead());
  browser::Sound sound{{},
                       {},
                       range.from,
                       range.to,
                       start >= range.from && start < range.to ? start : range.from,
                       viewing.speed,
                       viewing.loop};
  const auto timed = [&](double seconds) { return warp_ ? (*warp_)(seconds) : seconds; };
  if (performance.sequence) {
    for (const Note& note : performance.sequence->notes) {
      const double onset = timed(note.onset_seconds);
      sound.notes.insert(sound.notes.end(), {onset, timed(note.onset_seconds + note.sounding_seconds) - onset,
                                             1.0 * note.pitch, 1.0 * note.velocity});
    }
  }
  if (lane && (viewing.clicks != Clicks::kNone || !performance.sequence))
    for (const Beat& beat : lane->beats)
      sound.clicks.insert(sound.clicks.end(), {timed(beat.seconds), beat.position == 1 ? 1.0 : 0.0});
  browser::play(sound);
  start_seconds_.reset();
  sounding_ = true;
  sound_key_ = key;
}

}  // namespace agogic::app
