// Group labels for `summarise_check`. Each function gives one for each row, empty where the row has none.
// Those from a metadata table come from `metadata_values`.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/check/check.hpp"

namespace agogic {

/// The folders of each path below the one that all share: the first `depth` of them, or with 0 all.
std::vector<std::string> labels_by_folder(std::span<const CheckRow> rows, int depth = 0);

/// One part of the file's stem, which is split at '_', '-', '.' and spaces. 0 is the first part, -1 the last.
std::vector<std::string> labels_by_name_part(std::span<const CheckRow> rows, int part);

}  // namespace agogic
