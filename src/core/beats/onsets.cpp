#include "core/beats/onsets.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/statistics.hpp"
#include "core/beats/cues.hpp"
#include "core/io/limits.hpp"

namespace agogic {
namespace {

Salience salience_of(const TrackOptions& options) {
  if (options.online) return Salience::kFittedWithoutLength;
  const bool paper = options.tracker == Tracker::kAgents && options.preset == Preset::kPaper;
  return options.salience.value_or(paper ? Salience::kAdditive : Salience::kFitted);
}

std::vector<Onset> fitted_onsets(const std::vector<Event>& events, bool causal, const Tuning& tuning) {
  std::vector<Onset> onsets;
  onsets.reserve(events.size());
  Cues cues(events, causal);
  for (std::size_t i = 0; i < events.size(); ++i) {
    const std::span<const float> own = cues.of(i);
    const float accent = log_odds(own, causal ? tuning.causal_cues : tuning.beat_cues);
    onsets.push_back({.seconds = events[i].seconds,
                      .first_seconds = events[i].first_seconds,
                      .salience = 1 / (1 + std::exp(-accent)),
                      .accent = accent,
                      .bar_accent = causal ? accent : log_odds(own, tuning.downbeat_cues)});
  }
  return onsets;
}

std::vector<Onset> published_onsets(const std::vector<Event>& events, Salience function) {
  std::vector<Onset> onsets;
  std::vector<double> logs;
  for (const Event& event : events) {
    onsets.push_back({.seconds = event.seconds,
                      .first_seconds = event.first_seconds,
                      .salience = static_cast<float>(published_salience(event, function))});
    logs.push_back(std::log1p(onsets.back().salience));
  }
  // As log-odds, a standard score about those of one beat in three events.
  const double centre = mean(logs);
  const double spread = standard_deviation(logs);
  for (std::size_t i = 0; i < onsets.size(); ++i)
    onsets[i].bar_accent = onsets[i].accent =
        std::log(0.5) + (spread > 1e-6 ? (logs[i] - centre) / spread : 0);
  return onsets;
}

/// Each given beat takes the place of the events within an event's width of it.
std::vector<Onset> with_given_beats(const std::vector<Onset>& heard, const Beats& given) {
  std::vector<Onset> onsets;
  auto next = heard.begin();
  for (const Beat& beat : given) {
    while (next != heard.end() && next->seconds < beat.seconds - kEventWidthSeconds)
      onsets.push_back(*next++);
    Onset fixed;
    while (next != heard.end() && next->seconds <= beat.seconds + kEventWidthSeconds) fixed = *next++;
    fixed.first_seconds = fixed.seconds = beat.seconds;
    fixed.fixed = true;
    fixed.position = beat.position;
    onsets.push_back(fixed);
  }
  onsets.insert(onsets.end(), next, heard.end());
  return onsets;
}

/// The start and the fixed beats together, in strictly ascending time.
Beats given_beats(const TrackOptions& options) {
  check_given_beats(options);
  Beats given = options.fixed;
  if (options.start)
    for (const double seconds : *options.start) given.push_back({.seconds = seconds});
  std::ranges::stable_sort(given, {}, &Beat::seconds);
  given.erase(std::ranges::unique(given, {}, &Beat::seconds).begin(), given.end());
  return given;
}

}  // namespace

void check_given_beats(const TrackOptions& options) {
  if (options.start && !is_usable_start(*options.start))
    throw InputError("The second beat of the start must come 0.1 to 10 seconds after the first.");
  const auto possible = [](double seconds) { return std::abs(seconds) <= limits::kDurationSeconds; };
  if (!std::ranges::all_of(options.fixed, possible, &Beat::seconds) ||
      (options.start && !possible(options.start->back())))
    throw InputError("A given beat is not at a time within the performance.");
}

Onsets find_onsets(const Sequence& sequence, const TrackOptions& options, const Tuning& tuning) {
  const std::vector<Event> events = find_events(sequence);
  const Salience function = salience_of(options);
  const bool causal = function == Salience::kFittedWithoutLength;
  Onsets onsets{with_given_beats(function == Salience::kFitted || causal
                                     ? fitted_onsets(events, causal, tuning)
                                     : published_onsets(events, function),
                                 given_beats(options))};
  if (options.start) {
    const std::array<double, 2> start = *options.start;
    std::erase_if(onsets.list, [&](const Onset& onset) { return !onset.fixed && onset.seconds < start[1]; });
    onsets.start_period_seconds = start[1] - start[0];
  }
  return onsets;
}

}  // namespace agogic
