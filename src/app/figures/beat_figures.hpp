// The figures of one performance's beats. Each refers to what it is given, which must outlive it.
#pragma once

#include "app/draw/figure.hpp"
#include "app/state/viewing.hpp"
#include "core/pipeline/performance_study.hpp"

namespace agogic::app {

Colour colour_of(const Theme& theme, Tracker tracker);

/// "Corrected", "Annotated", "Grid" or the tracker's name.
std::string working_name(const PerformanceStudy& study);

/// A lane for each source of beats, the notes, and the underlay, on one axis of time. Its frame covers them
/// all.
Figure piano_roll(const Performance& performance, const PerformanceStudy& study, Range seconds,
                  Underlay underlay);

/// Two piano rolls with a line between the notes that are the same. `seconds` is of the lower one.
Figure alignment_figure(const Performance& reference, const Performance& performance,
                        const Alignment& alignment, Range seconds);

Figure interval_histogram(const Induction& induction);

}  // namespace agogic::app
