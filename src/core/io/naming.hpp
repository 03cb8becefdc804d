#pragma once

#include <vector>

#include "core/io/document.hpp"

namespace agogic::io {

/// Gives each performance the shortest name that no other has: its file's stem or its column, or the
/// performer whom a list of names gives for that, with as much of its path as it takes. Ids must be unique.
void name_performances(std::vector<Performance>& performances, const std::vector<PerformerName>& performers);

}  // namespace agogic::io
