// Putting a performance's own annotated beats on the columns of a grid.
#pragma once

#include <span>

#include "core/align/alignment.hpp"
#include "core/base/music.hpp"

namespace agogic {

/// A single beat has no tempo, so it takes two.
inline bool is_annotated(const Performance& performance) { return performance.annotated.size() >= 2; }

inline bool has_notes(const Performance& performance) {
  return performance.sequence && !performance.sequence->notes.empty();
}

inline bool share_table(const Performance& a, const Performance& b) {
  return !a.table_rows.empty() && !b.table_rows.empty() && a.annotation_path == b.annotation_path;
}

/// The reference's beats. If they are a column of a table, there is one for each row of the table that any
/// member has, and its time is kMissing where the reference's cell is empty.
Beats annotated_columns(const Performance& reference, std::span<const Performance> members);

/// Whether the performance's beats can be taken for the columns as they are, with no need to align its notes.
bool fits_columns(const Performance& performance, const Performance& reference, const Beats& columns);

/// The cells of a performance that `fits_columns`.
CarriedBeats cells_as_annotated(const Performance& performance, const Performance& reference,
                                const Beats& columns);

/// Replaces each carried beat by the own beat that corresponds to it. An own beat with no column is left out,
/// and a column with no own beat keeps what was carried to it.
CarriedBeats with_own_beats(CarriedBeats carried, const Beats& own);

}  // namespace agogic
