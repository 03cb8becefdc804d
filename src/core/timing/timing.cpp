#include "core/timing/timing.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/error.hpp"
#include "core/base/statistics.hpp"
#include "core/timing/criteria.hpp"
#include "core/timing/ordering.hpp"
#include "core/timing/shapes.hpp"
#include "core/timing/tempo.hpp"

namespace agogic {
namespace {

/// The fit that is shown gets more work than those that only rank the counts. On six mazurkas, rounds
/// of 10 starts beat the same work in one round or in rounds of 5.
constexpr int kFinalStarts = 10;
constexpr int kFinalRegroupings = 3;
constexpr double kFinalTolerance = 1e-4;

double centroid_distance(const Gaussian& first, const Gaussian& second) {
  return std::sqrt(squared_distance(first.mean, second.mean));
}

/// The end that slows down more comes first, so that colours keep their meaning from one fit to the next.
Mixture with_similar_neighbours(const Mixture& mixture) {
  Mixture ordered;
  const auto distance = [&](int i, int j) { return centroid_distance(mixture[i], mixture[j]); };
  for (const int k : seriate(static_cast<int>(mixture.size()), distance)) ordered.push_back(mixture[k]);
  const auto rise = [](const Gaussian& gaussian) { return gaussian.mean.back() - gaussian.mean.front(); };
  if (rise(ordered.front()) > rise(ordered.back())) std::ranges::reverse(ordered);
  return ordered;
}

bool labels_a_phrase_with_each(const Mixture& mixture, const Points& points) {
  std::vector<int> counts(mixture.size());
  for (const Membership& member : memberships(mixture, points)) ++counts[member.cluster];
  return std::ranges::min(counts) > 0;
}

/// With as many of `used.clusters` as the points can fill.
Mixture final_fit(const Points& points, const TimingOptions& used) {
  for (int clusters = used.clusters; clusters > 0; --clusters) {
    const auto mixture =
        fit_mixture(points, {clusters, used.covariance, used.floor, std::max(kFinalStarts, used.starts),
                             used.seed, kFinalTolerance, kFinalRegroupings});
    if (mixture && labels_a_phrase_with_each(*mixture, points)) return with_similar_neighbours(*mixture);
  }
  throw InputError("The tempo varies too widely for this floor. Raise the floor, or normalise by the mean.");
}

/// Half of the colour scale is shared out by the distances between neighbours, and half evenly, so that
/// the closest two can still be told apart.
std::vector<Cluster> clusters_of(const Mixture& mixture) {
  std::vector<double> along{0};
  for (std::size_t k = 1; k < mixture.size(); ++k)
    along.push_back(along.back() + centroid_distance(mixture[k - 1], mixture[k]));
  std::vector<Cluster> clusters;
  for (std::size_t k = 0; k < mixture.size(); ++k) {
    const auto& [weight, centroid, covariance] = mixture[k];
    Cluster cluster{.centroid = centroid, .weight = weight, .colour = 0.5};
    for (std::size_t i = 0; i < centroid.size(); ++i)
      cluster.spread.push_back(std::sqrt(covariance[i * centroid.size() + i]));
    if (mixture.size() > 1) {
      const double even = k / (mixture.size() - 1.0);
      cluster.colour = along.back() > 0 ? (even + along[k] / along.back()) / 2 : even;
    }
    clusters.push_back(std::move(cluster));
  }
  return clusters;
}

Labels labels_of(const Shapes& shapes, const std::vector<Membership>& members, std::size_t rows) {
  Labels labels(rows, std::vector<int>(shapes.phrases.size(), kNoCluster));
  for (std::size_t i = 0; i < members.size(); ++i)
    labels[shapes.sources[i].row][shapes.sources[i].phrase] = members[i].cluster;
  return labels;
}

bool is_doubtful(const GridRow& row, const Phrase& phrase) {
  int doubted = 0;
  for (int column = phrase.first; column <= phrase.last; ++column)
    doubted += row.confidence[column] < kDoubtfulBelow;
  return 4 * doubted >= phrase.last - phrase.first + 1;
}

void count_labels(Timing& timing) {
  const std::vector<int> zeros(timing.clusters.size());
  timing.by_position.assign(timing.phrases.size(), zeros);
  timing.transitions.assign(timing.clusters.size(), zeros);
  for (const auto& row : timing.labels)
    for (std::size_t phrase = 0; phrase < row.size(); ++phrase) {
      if (row[phrase] == kNoCluster) continue;
      ++timing.clusters[row[phrase]].phrases;
      ++timing.by_position[phrase][row[phrase]];
      if (phrase > 0 && row[phrase - 1] != kNoCluster) ++timing.transitions[row[phrase - 1]][row[phrase]];
    }
}

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::vector<std::string> notes_on(const Timing& timing, const Shapes& shapes, const TimingOptions& asked) {
  const TimingOptions& used = timing.used;
  const std::string data = counted(shapes.points.size(), "played phrase");
  std::vector<std::string> notes;
  const auto stretched = std::ranges::count_if(
      timing.phrases, [&](const Phrase& phrase) { return phrase.beats != timing.phrase_beats; });
  if (stretched > 0)
    notes.push_back(counted(stretched, "phrase") + " of another length " + (stretched == 1 ? "is" : "are") +
                    " stretched or squeezed to " + counted(timing.phrase_beats, "beat") + ".");
  if (used.covariance != asked.covariance)
    notes.push_back(
        used.covariance == Covariance::shared
            ? "With only " + data + ", the clusters share one covariance instead of each having its own."
            : "With only " + data + ", the covariances are diagonal: each beat varies by itself.");
  if (used.clusters < asked.clusters)
    notes.push_back("With " + data + ", " + counted(asked.clusters, "cluster") +
                    " cannot be filled, so there " + (used.clusters == 1 ? "is " : "are ") +
                    std::to_string(used.clusters) + ".");
  if (asked.clusters == 0 && used.clusters == 1 && asked.max_clusters > 1)
    notes.emplace_back(shapes.performers < 2
                           ? "Choosing the number of clusters takes at least two performances, so "
                             "there is one cluster. Set a number to see more."
                           : "These performances give no evidence of more than one tempo shape. "
                             "Set a number of clusters to divide them all the same.");
  return notes;
}

}  // namespace

Timing analyse_timing(const BeatGrid& grid, const TimingOptions& options, const Progress& progress) {
  const auto counts = candidate_counts(grid, options);
  std::vector<CountScore> scores;
  for (const int clusters : counts) {
    if (past_peak(scores)) break;
    scores.push_back(score_count(grid, options, clusters));
    progress(clusters / (counts.size() + 1.0));
  }
  Timing timing = timing_from_scores(grid, options, scores);
  progress(1);
  return timing;
}

Timing timing_from_scores(const BeatGrid& grid, const TimingOptions& options,
                          const std::vector<CountScore>& scores) {
  const Shapes shapes = phrase_shapes(grid, options);
  const Capacity capacity = capacity_of(shapes, options);
  Timing timing{.used = options, .phrases = shapes.phrases, .phrase_beats = shapes.length};
  if (options.clusters == 0) timing.selection = select_count(scores);
  timing.used.covariance = capacity.covariance;
  timing.used.clusters = options.clusters == 0 ? timing.selection.chosen : capacity.most_clusters;
  timing.mixture = final_fit(shapes.points, timing.used);
  timing.used.clusters = static_cast<int>(timing.mixture.size());
  timing.clusters = clusters_of(timing.mixture);
  timing.notes = notes_on(timing, shapes, options);

  const auto members = memberships(timing.mixture, shapes.points);
  const double total = total_log_likelihood(members);
  const int parameters = free_parameters(timing.used.clusters, shapes.length, capacity.covariance);
  timing.log_likelihood = total / members.size();
  timing.aic = aic(total, parameters);
  timing.bic = bic(total, parameters, members.size());

  timing.labels = labels_of(shapes, members, grid.rows.size());
  timing.cells.assign(grid.rows.size(), std::vector<PhraseCell>(shapes.phrases.size()));
  for (std::size_t i = 0; i < members.size(); ++i) {
    const ShapeSource& source = shapes.sources[i];
    timing.cells[source.row][source.phrase] = {
        shapes.points[i], members[i].posterior,
        is_doubtful(grid.rows[source.row], shapes.phrases[source.phrase])};
  }
  count_labels(timing);
  timing.similarity = performer_similarity(grid);
  return timing;
}

Labels classify_phrases(const Timing& timing, const BeatGrid& grid) {
  TimingOptions options = timing.used;
  options.phrases.boundaries.clear();
  for (const Phrase& phrase : timing.phrases) options.phrases.boundaries.push_back(phrase.first);
  options.phrases.boundaries.push_back(timing.phrases.back().first + timing.phrases.back().beats);
  const Shapes shapes = phrase_shapes(grid, options);
  if (shapes.phrases.size() != timing.phrases.size())
    throw InputError("These performances end before the phrases to which the clusters were fitted.");
  return labels_of(shapes, memberships(timing.mixture, shapes.points), grid.rows.size());
}

std::vector<double> retime_phrase(const Timing& timing, const GridRow& row, int phrase, int cluster) {
  const auto [first, last, beats] = timing.phrases[phrase];
  const double duration = row.seconds[last] - row.seconds[first];
  const auto played = tempo_curve({row.seconds.begin() + first, row.seconds.begin() + last + 1});
  if (!(duration > 0) || known_values(played).empty()) return {};
  auto shape = denormalise(timing.clusters[cluster].centroid, played, timing.used.normalisation);
  // A z-score at a wild performance's spread could ask for a tempo of zero or less.
  const double slowest = mean(known_values(played)) / 20;
  for (double& value : shape) value = std::max(value, slowest);
  const auto tempo = stretch_tempo(shape, beats);

  std::vector<double> seconds{0};
  for (int beat = 0; beat < last - first; ++beat) seconds.push_back(seconds.back() + 1 / tempo[beat]);
  const double scale = duration / seconds.back();
  for (double& time : seconds) time = row.seconds[first] + time * scale;
  return seconds;
}

}  // namespace agogic
