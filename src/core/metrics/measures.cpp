#include "core/metrics/measures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "core/base/statistics.hpp"

namespace agogic {
namespace {

using Times = std::span<const double>;

bool undefined(Times reference, Times estimate) { return reference.size() < 2 || estimate.size() < 2; }

double harmonic_mean_of_precision_and_recall(Times reference, Times estimate, double window_seconds) {
  return 2.0 * match_beats(reference, estimate, window_seconds).hits / (reference.size() + estimate.size());
}

/// The interval that ends at a beat, or with `forward` the one that starts there, where there is one.
double interval_at(Times times, std::size_t index, bool forward) {
  if (forward && index + 1 < times.size()) return times[index + 1] - times[index];
  return index > 0 ? times[index] - times[index - 1] : 0;
}

struct Continuity {
  double longest = 0;
  double total = 0;
};

/// Hainsworth (2004) and Klapuri (2006): a beat is correct if its phase and its period are within 17.5 %.
Continuity continuity(Times reference, Times estimate) {
  constexpr double kTolerance = 0.175;
  const std::vector<std::size_t> nearest = nearest_indices(reference, estimate);
  std::size_t used = reference.size();
  int run = 0;
  int longest = 0;
  int total = 0;
  for (std::size_t i = 0; i < estimate.size(); ++i) {
    const bool first = i == 0 || nearest[i] == 0;
    const double interval = interval_at(reference, nearest[i], first);
    const bool correct = nearest[i] != used && interval > 0 &&
                         std::abs(estimate[i] - reference[nearest[i]]) / interval < kTolerance &&
                         std::abs(1 - interval_at(estimate, i, first) / interval) < kTolerance;
    run = correct ? run + 1 : 0;
    if (!correct) continue;
    used = nearest[i];
    longest = std::max(longest, run);
    ++total;
  }
  const double count = std::max(reference.size(), estimate.size());
  return {longest / count, total / count};
}

/// The off-beats, double tempo, and half tempo on the odd and on the even beats.
std::array<std::vector<double>, 4> other_levels(Times reference) {
  std::array<std::vector<double>, 4> levels;
  for (std::size_t i = 0; i < reference.size(); ++i) {
    levels[1].push_back(reference[i]);
    levels[2 + i % 2].push_back(reference[i]);
    if (i + 1 == reference.size()) break;
    const double between = (reference[i + 1] - reference[i]) * 0.5 + reference[i];
    levels[0].push_back(between);
    levels[1].push_back(between);
  }
  return levels;
}

/// The 10 ms frames that hold a beat.
std::vector<double> impulse_train(Times times, double origin_seconds) {
  std::vector<double> frames;
  for (const double seconds : times) {
    const double frame = std::ceil((seconds - origin_seconds) * 100);
    if (frames.empty() || frame > frames.back()) frames.push_back(frame);
  }
  return frames;
}

/// McKinney and others (2007): the impulse trains' cross-correlation within a fifth of the median interval.
double p_score(Times reference, Times estimate) {
  const double origin_seconds = std::min(reference.front(), estimate.front());
  const std::vector<double> reference_frames = impulse_train(reference, origin_seconds);
  if (reference_frames.size() < 2) return kMissing;
  const double window = std::nearbyint(0.2 * median(differences(reference_frames)));
  double pairs = 0;
  auto first = reference_frames.begin();
  auto last = first;
  for (const double frame : impulse_train(estimate, origin_seconds)) {
    while (first != reference_frames.end() && *first < frame - window) ++first;
    while (last != reference_frames.end() && *last <= frame + window) ++last;
    pairs += last - first;
  }
  return pairs / std::max(reference.size(), estimate.size());
}

constexpr int kErrorBins = 41;

/// The entropy in bits of the estimate's errors, each a share of the reference interval it falls in.
double beat_error_entropy(Times reference, Times estimate) {
  const std::vector<std::size_t> nearest = nearest_indices(reference, estimate);
  std::array<int, kErrorBins> histogram{};
  double count = 0;
  for (std::size_t i = 0; i < estimate.size(); ++i) {
    const double error = estimate[i] - reference[nearest[i]];
    // Ahead of the first beat mir_eval's index wraps round to the last. Its figures are the published ones.
    const double interval = nearest[i] == 0 && error < 0 ? reference.front() - reference.back()
                                                         : interval_at(reference, nearest[i], error >= 0);
    if (interval == 0) continue;
    const double shifted = error / interval + 0.5;
    const double wrapped = shifted - std::ceil(shifted) + 1;  // In (0, 1].
    if (!std::isfinite(wrapped)) continue;
    ++histogram[std::min(static_cast<int>(wrapped * kErrorBins), kErrorBins - 1)];
    ++count;
  }
  if (count == 0) return kMissing;
  double entropy = 0;
  for (const int size : histogram)
    if (size > 0) entropy -= size / count * std::log2(size / count);
  return entropy;
}

/// Davies, Degara and Plumbley (2009), as a share of the greatest possible gain.
double information_gain(Times reference, Times estimate) {
  const double forward = beat_error_entropy(reference, estimate);
  const double backward = beat_error_entropy(estimate, reference);
  return 1 - (forward > backward ? forward : backward) / std::log2(kErrorBins);
}

std::vector<double> times_from(const Beats& beats, double from_seconds, bool downbeats_only) {
  std::vector<double> times;
  for (const Beat& beat : beats)
    if (beat.seconds >= from_seconds && (!downbeats_only || beat.position == 1))
      times.push_back(beat.seconds);
  return times;
}

/// Where the estimate's beats fall within the reference, counted in reference beats.
std::vector<double> places_in(Times reference, Times estimate) {
  std::vector<double> places;
  std::size_t i = 0;
  for (const double seconds : estimate) {
    if (seconds < reference.front() || seconds > reference.back()) continue;
    while (reference[i + 1] < seconds) ++i;
    const double interval = reference[i + 1] - reference[i];
    places.push_back(i + (interval > 0 ? (seconds - reference[i]) / interval : 0));
  }
  return places;
}

}  // namespace

std::string_view name_of(Level level) {
  constexpr std::array<std::string_view, kLevelCount> kNames{"undefined", "same",   "off-beat", "double",
                                                             "half",      "triple", "third",    "other"};
  return kNames[std::to_underlying(level)];
}

double rho(Times reference, Times estimate) {
  if (undefined(reference, estimate)) return kMissing;
  constexpr double kSigmaSeconds = 0.04;
  const std::vector<std::size_t> nearest = nearest_indices(estimate, reference);
  double sum = 0;
  for (std::size_t i = 0; i < reference.size(); ++i) {
    const double error = (reference[i] - estimate[nearest[i]]) / kSigmaSeconds;
    sum += std::exp(-error * error / 2);
  }
  return 100 * sum / ((reference.size() + estimate.size()) / 2.0);
}

double f_measure(Times reference, Times estimate, double window_seconds) {
  if (undefined(reference, estimate)) return kMissing;
  return harmonic_mean_of_precision_and_recall(reference, estimate, window_seconds);
}

Level metrical_level(Times reference, Times estimate) {
  if (undefined(reference, estimate)) return Level::kUndefined;
  constexpr double kTolerance = 0.1;  // The comparison paper's.
  std::vector<double> places = places_in(reference, estimate);
  const double rate = 1 / median(differences(places));
  if (std::abs(rate - 1) <= kTolerance) {
    for (double& place : places) place = std::abs(place - std::round(place));
    return median(places) > 0.2 ? Level::kOffBeat : Level::kSame;  // A sixteenth away is off the beat.
  }
  for (const auto& [level, ratio] : {std::pair{Level::kDouble, 2.0}, std::pair{Level::kHalf, 0.5},
                                     std::pair{Level::kTriple, 3.0}, std::pair{Level::kThird, 1 / 3.0}})
    if (std::abs(rate / ratio - 1) <= kTolerance) return level;
  return Level::kOther;
}

Measures measure(const Beats& reference_beats, const Beats& estimated_beats, const MeasureOptions& options) {
  const double from_seconds = options.trim_seconds > 0 ? options.trim_seconds : -HUGE_VAL;
  const std::vector<double> reference = times_from(reference_beats, from_seconds, false);
  const std::vector<double> estimate = times_from(estimated_beats, from_seconds, false);
  Measures measures{.reference_beats = static_cast<int>(reference.size()),
                    .estimated_beats = static_cast<int>(estimate.size())};
  if (undefined(reference, estimate)) return measures;

  const double hits = match_beats(reference, estimate, options.window_seconds).hits;
  measures.precision = hits / estimate.size();
  measures.recall = hits / reference.size();
  measures.f_measure = f_measure(reference, estimate, options.window_seconds);
  measures.rho = rho(reference, estimate);
  measures.p_score = p_score(reference, estimate);
  measures.information_gain = information_gain(reference, estimate);
  measures.level = metrical_level(reference, estimate);

  const Continuity same = continuity(reference, estimate);
  measures.cmlc = measures.amlc = same.longest;
  measures.cmlt = measures.amlt = same.total;
  for (const std::vector<double>& level : other_levels(reference)) {
    const Continuity other = continuity(level, estimate);
    measures.amlc = std::max(measures.amlc, other.longest);
    measures.amlt = std::max(measures.amlt, other.total);
  }

  const std::vector<double> reference_bars = times_from(reference_beats, from_seconds, true);
  const std::vector<double> estimated_bars = times_from(estimated_beats, from_seconds, true);
  if (!reference_bars.empty() && !estimated_bars.empty())
    measures.downbeat_f =
        harmonic_mean_of_precision_and_recall(reference_bars, estimated_bars, options.window_seconds);
  return measures;
}

}  // namespace agogic
