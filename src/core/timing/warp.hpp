#pragma once

#include <span>
#include <vector>

namespace agogic {

/// Maps times between two timings of the same beats: linear between beats, and a plain shift outside them.
class Warp {
 public:
  /// Beats that are missing from either, or out of order, are passed over.
  Warp(std::span<const double> from_seconds, std::span<const double> to_seconds);

  double operator()(double seconds) const;

 private:
  std::vector<double> from_;
  std::vector<double> to_;
};

}  // namespace agogic
