// What a comparison's figures allow one to say.
#pragma once

#include "core/models/comparison.hpp"

namespace agogic::models {

/// Scores closer than this are equal but for rounding.
inline constexpr double kTieBits = 1e-9;

inline constexpr int kFewestForIntervals = 5;  ///< Performances.

/// `samples_per_cell` is how well the factor's table of counts is filled.
Finding finding_of(const Estimate& bits_saved, double samples_per_cell);

std::optional<Model> selected_model(Finding position, Finding previous);

std::string verdict_on(const Comparison& comparison, int performers, int clusters);

}  // namespace agogic::models
