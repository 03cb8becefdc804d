#include "core/timing/shapes.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/statistics.hpp"
#include "core/timing/ordering.hpp"
#include "core/timing/tempo.hpp"

namespace agogic {
namespace {

void require_between(double value, int low, int high, const std::string& name) {
  if (!(value >= low && value <= high))
    throw InputError(name + " must be from " + std::to_string(low) + " to " + std::to_string(high) + ".");
}

void check(const TimingOptions& options) {
  if (options.clusters != 0) require_between(options.clusters, 1, kMostClusters, "The number of clusters");
  require_between(options.max_clusters, 1, kMostClusters, "The largest number of clusters");
  require_between(options.smoothing_beats, 1, kLongestShape, "The width of the smoothing");
  require_between(options.folds, 2, 100, "The number of folds");
  require_between(options.starts, 1, 100, "The number of starts");
  if (!(options.floor >= 1e-6 && options.floor <= 1))
    throw InputError("The floor must be from 0.000001 to 1.");
}

/// Normalised tempo is (tempo - offset) / unit, after the log if that is taken.
struct Scale {
  double offset = 0;
  double unit = 1;
};

Scale scale_of(const std::vector<double>& tempo, Normalisation normalisation) {
  std::vector<double> known = known_values(tempo);
  switch (normalisation) {
    case Normalisation::mean:
      return {0, mean(known)};
    case Normalisation::log:
      for (double& value : known) value = std::log(value);
      return {mean(known), 1};
    case Normalisation::z_score: {
      // A metronome's rounding errors must not be blown up into a shape.
      const double least = 1e-3 * mean(known);
      return {mean(known), std::fmax(standard_deviation(known), least)};
    }
    case Normalisation::none:
      break;
  }
  return {};
}

bool is_played(const std::vector<double>& tempo) {
  return known_values(tempo).size() >= kPlayedShare * tempo.size();
}

}  // namespace

std::vector<double> normalise(std::vector<double> tempo, Normalisation normalisation) {
  const auto [offset, unit] = scale_of(tempo, normalisation);
  for (double& value : tempo)
    value = ((normalisation == Normalisation::log ? std::log(value) : value) - offset) / unit;
  return tempo;
}

std::vector<double> denormalise(std::vector<double> shape, const std::vector<double>& like,
                                Normalisation normalisation) {
  const auto [offset, unit] = scale_of(like, normalisation);
  for (double& value : shape)
    value = normalisation == Normalisation::log ? std::exp(value + offset) : value * unit + offset;
  return shape;
}

Shapes phrase_shapes(const BeatGrid& grid, const TimingOptions& options) {
  check(options);
  Shapes shapes{.phrases = cut_phrases(grid, options.phrases)};
  shapes.length = common_length(shapes.phrases);
  for (const int row : rows_by_content(grid)) {
    const auto curve = moving_average(tempo_curve(grid.rows[row].seconds), options.smoothing_beats);
    for (int index = 0; index < std::ssize(shapes.phrases); ++index) {
      const Phrase& phrase = shapes.phrases[index];
      std::vector<double> tempo(curve.begin() + phrase.first, curve.begin() + phrase.last);
      tempo.resize(phrase.beats, kMissing);
      const auto stretched = stretch_tempo(tempo, shapes.length);
      if (!is_played(tempo) || known_values(stretched).size() < 2) continue;
      if (shapes.sources.empty() || shapes.sources.back().row != row) ++shapes.performers;
      shapes.points.push_back(normalise(stretched, options.normalisation));
      shapes.sources.push_back({row, index, shapes.performers - 1});
    }
  }
  if (shapes.points.empty())
    throw InputError("No performance plays a whole phrase. Choose shorter phrases or another start.");
  return shapes;
}

Capacity capacity_of(const Shapes& shapes, const TimingOptions& options) {
  // A covariance of d beats is singular with fewer than d + 1 phrases; each gets twice that.
  const int per_covariance = 2 * (shapes.length + 1);
  // Full covariances are kept in a search only if it can reach this many clusters with them.
  constexpr int kShortestSearch = 4;
  const int phrases = static_cast<int>(shapes.points.size());
  const bool searching = options.clusters == 0;
  const int wanted = searching ? options.max_clusters : options.clusters;

  Covariance covariance = options.covariance;
  const int covariances = searching ? std::min(wanted, kShortestSearch) : wanted;
  if (covariance == Covariance::full && phrases < covariances * per_covariance)
    covariance = Covariance::shared;
  if (covariance == Covariance::shared && phrases < per_covariance) covariance = Covariance::diagonal;
  const int per_cluster =
      covariance == Covariance::full ? per_covariance : (searching ? 2 : 1) * kSmallestCluster;
  return {covariance, std::clamp(phrases / per_cluster, 1, wanted)};
}

}  // namespace agogic
