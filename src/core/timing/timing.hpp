// Clusters of expressive timing (Li, Dixon, Black and Plumbley 2016): from a beat grid to the Tempo
// Variegation Map. Rows are the grid's, and their order and names change no result.
// Each function throws InputError for an option out of range or a grid without one played phrase.
#pragma once

#include <string>
#include <vector>

#include "core/base/grid.hpp"
#include "core/base/progress.hpp"
#include "core/timing/labels.hpp"
#include "core/timing/mixture.hpp"
#include "core/timing/options.hpp"
#include "core/timing/selection.hpp"
#include "core/timing/similarity.hpp"

namespace agogic {

/// Similar centroids have neighbouring numbers.
struct Cluster {
  std::vector<double> centroid;  ///< Normalised tempo at each beat of the common length.
  std::vector<double> spread;    ///< Its standard deviation, floor included.
  double weight = 0;
  int phrases = 0;  ///< How many carry its label.
  double colour =
      0;  ///< A place on a colour scale, 0 to 1: rising, close for similar centroids, never equal.
};

/// One phrase of one performance. The vectors are empty where it was not played.
struct PhraseCell {
  std::vector<double> tempo;      ///< Normalised, at the common length; kMissing where unknown.
  std::vector<double> posterior;  ///< For each cluster.
  bool doubtful = false;          ///< The grid doubts a quarter or more of its beats.
};

struct Timing {
  TimingOptions used;              ///< With the count and the covariance that were fitted.
  std::vector<std::string> notes;  ///< A sentence for each departure from what was asked for.
  std::vector<Phrase> phrases;
  int phrase_beats = 0;  ///< The common length.

  Labels labels;                               ///< Figure 1.
  std::vector<std::vector<PhraseCell>> cells;  ///< [row][phrase]
  std::vector<Cluster> clusters;
  Mixture mixture;            ///< In the order of `clusters`.
  double log_likelihood = 0;  ///< Mean a phrase, natural log.
  double aic = 0;
  double bic = 0;
  Selection selection;  ///< Its curve is empty where the count was given.

  std::vector<std::vector<int>> by_position;  ///< Figure 2: [phrase][cluster], a count of performances.
  std::vector<std::vector<int>> transitions;  ///< Figure 3: [previous cluster][next cluster], a count.
  Similarity similarity;
};

/// The whole analysis: scores `candidate_counts` until `past_peak`, then calls `timing_from_scores`.
Timing analyse_timing(const BeatGrid& grid, const TimingOptions& options = {},
                      const Progress& progress = ignore_progress);

/// The analysis from the results of `score_count`, in any order. With all the candidates' scores, or
/// enough to be `past_peak`, it equals `analyse_timing`; with the first few it is a quick first result.
Timing timing_from_scores(const BeatGrid& grid, const TimingOptions& options,
                          const std::vector<CountScore>& scores);

/// Labels the phrases of another grid, which has the same columns, by a mixture already fitted.
Labels classify_phrases(const Timing& timing, const BeatGrid& grid);

/// The times that columns `first` to `last` of a phrase would have if `row` played it in the shape of a
/// cluster's centroid; it starts and ends when it did. Empty if its first or last beat is missing.
std::vector<double> retime_phrase(const Timing& timing, const GridRow& row, int phrase, int cluster);

}  // namespace agogic
