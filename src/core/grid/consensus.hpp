// Choosing one set of beats from the tracking of several performances.
#pragma once

#include <span>

#include "core/base/music.hpp"

namespace agogic {

/// One performance's tracked beats in the reference's time; kMissing for those that the reference does not
/// play.
using Ballot = Beats;

/// Follows one ballot at a time, so that the beats stay regular, and changes to another where that agrees
/// better with the rest. The bar lines are voted on afterwards. The order of the ballots does not matter.
Beats consensus(std::span<const Ballot> ballots);

}  // namespace agogic
