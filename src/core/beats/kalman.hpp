// The probabilistic tracker (Cemgil, Kappen, Desain and Honing 2001), as a bank of switching Kalman filters:
// where more than one onset could be the next beat, each gets a filter.
#pragma once

#include <vector>

#include "core/beats/onsets.hpp"

namespace agogic {

/// The tracker's belief at a beat. Deviations are standard deviations.
struct KalmanPoint {
  double seconds = 0;
  double log_period = 0;  ///< log2 of the period in seconds.
  double time_deviation_seconds = 0;
  double log_period_deviation = 0;
  bool outlier = false;  ///< The beat's time was put down to the wide noise.
};

struct KalmanTrack {
  Beats beats;
  std::vector<KalmanPoint> path;  ///< A point for each beat.
};

/// Off-line: the path of the filter that is best at the end of the performance, smoothed.
/// On-line: the best filter's verdict on each onset as it comes.
KalmanTrack track_kalman(const Onsets& onsets, const TrackOptions& options,
                         const Tuning& tuning = shipped_tuning());

}  // namespace agogic
