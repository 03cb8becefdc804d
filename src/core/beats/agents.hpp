// The multi-agent tracker (Dixon 2001).
#pragma once

#include "core/beats/induction.hpp"
#include "core/beats/trail.hpp"

namespace agogic {

Induction induce_tempo(const Onsets& onsets);

/// By default agents follow rubato closely, may take up a new tempo, and are scored by likelihood.
Trail run_agents(const Onsets& onsets, Preset preset, const Tuning& tuning = shipped_tuning());

/// With the published rules and constants, except that agents start afresh when the last one dies.
Trail run_paper_agents(const Onsets& onsets, const Induction& induction);

}  // namespace agogic
