// The first stage: a project's files as performances, sorted into pieces.
#pragma once

#include <span>

#include "core/io/collection.hpp"
#include "core/pipeline/jobs.hpp"

namespace agogic {

class Board;

struct Library {
  Collection collection;
  std::vector<Piece>
      pieces;  ///< Members are in the order of their paths, and a table's in that of its columns.
  // For each performance:
  std::vector<int> piece_of;
  std::vector<Traits> traits;
  std::vector<ResultKey> keys;  ///< A hash of all of it.

  [[nodiscard]] const Performance& performance(int index) const { return collection.performances[index]; }
  /// The index of the performance with this id, or -1.
  [[nodiscard]] int find(const std::string& id) const;
};

/// Pending until every file is read. A file that cannot be read is among the collection's problems.
Outcome<Library> ask_library(Board& board, const Project& project);

/// A piece's own settings, or else those for every piece.
const PieceSettings& settings_of(const Settings& settings, const Library& library, int piece);
void set_piece_settings(Settings& settings, const Library& library, int piece, PieceSettings own);

/// An annotation's id becomes that of its MIDI file when that is added. Its correction and settings follow
/// it.
void follow_pairings(Project& project, const Library& library);

/// A performance's beats by one tracker, as the settings have it run.
Outcome<Beats> ask_tracking(Board& board, const Library& library, int performance,
                            const TrackOptions& options);

/// The links from one performance's notes to another's.
Outcome<Alignment> ask_alignment(Board& board, const Library& library, int reference, int performance);

}  // namespace agogic
