// The normalised tempo of every played phrase: the points to which a mixture is fitted.
#pragma once

#include <string>
#include <vector>

#include "core/base/grid.hpp"
#include "core/timing/options.hpp"

namespace agogic {

struct ShapeSource {
  int row = 0;
  int phrase = 0;
  int performer = 0;  ///< Numbers the rows that play any phrase, in `rows_by_content` order.
};

struct Shapes {
  std::vector<Phrase> phrases;
  int length = 0;
  int performers = 0;
  Points points;                     ///< By performer, then by phrase.
  std::vector<ShapeSource> sources;  ///< For each point.
};

/// Throws InputError for an option out of range, or if no phrase was played.
Shapes phrase_shapes(const BeatGrid& grid, const TimingOptions& options);

std::vector<double> normalise(std::vector<double> tempo, Normalisation normalisation);

/// The tempo that `normalise` would turn into `shape`, at the level and spread of the tempo `like`.
std::vector<double> denormalise(std::vector<double> shape, const std::vector<double>& like,
                                Normalisation normalisation);

/// The richest model that the shapes can support.
struct Capacity {
  Covariance covariance = Covariance::full;
  int most_clusters = 1;  ///< No more than the options ask for.
};

Capacity capacity_of(const Shapes& shapes, const TimingOptions& options);

}  // namespace agogic
