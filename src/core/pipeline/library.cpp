#include "core/pipeline/library.hpp"

#include <algorithm>

#include "core/pipeline/board.hpp"

namespace agogic {
namespace {

using Reading = Outcome<ReadJob::Result>;

struct Gathered {
  Library library;                 ///< Without its pieces.
  std::vector<int> table_columns;  ///< For each performance, its place in its file.
};

Reading ask_reading(Board& board, const Project& project, const Input& input) {
  std::vector<ColumnChoice> choices = project.column_choices;
  std::erase_if(choices, [&](const ColumnChoice& choice) {
    return !choice.path.empty() && !choice.path.starts_with(input.path);
  });
  return board.ask(key_of(input.path, input.key, input.size, choices),
                   [&] { return ReadJob{input, choices}; });
}

Gathered gather(const Project& project, const std::vector<Reading>& readings) {
  std::vector<Document> documents;
  std::map<const Sequence*, Traits> traits;
  std::map<std::string, int> table_columns;
  for (std::size_t input = 0; input < readings.size(); ++input) {
    const Reading& reading = readings[input];
    const std::string& path = project.inputs[input].path;
    if (!reading) documents.push_back({.path = path, .problems = {{path, reading.error}}});
    for (std::size_t i = 0; reading && i < reading->documents.size(); ++i) {
      const Document& document = documents.emplace_back(reading->documents[i]);
      traits[document.sequence.get()] = reading->traits[i];
      for (int column = 0; const Annotation& annotation : document.annotations)
        table_columns[document.path + '#' + annotation.column] = column++;
    }
  }
  Gathered gathered{{collect(documents)}};
  Library& library = gathered.library;
  std::erase_if(library.collection.performances, [&](const Performance& performance) {
    return std::ranges::find(project.removed, performance.id) != project.removed.end();
  });
  for (Performance& performance : library.collection.performances) {
    if (performance.sequence && performance.sequence->incomplete) performance.name += " (incomplete)";
    library.traits.push_back(traits[performance.sequence.get()]);
    gathered.table_columns.push_back(table_columns[performance.id]);
    library.keys.push_back(key_of(library.traits.back().key, performance.id, performance.name,
                                  performance.annotation_path, performance.annotated,
                                  performance.table_rows));
  }
  return gathered;
}

GroupJob group_job(const Gathered& gathered) {
  GroupJob job{gathered.library.collection.performances};
  for (const Traits& traits : gathered.library.traits) job.fingerprints.push_back(traits.fingerprint);
  for (Performance& performance : job.performances)
    if (performance.sequence) performance.sequence = std::make_shared<Sequence>();
  return job;
}

}  // namespace

int Library::find(const std::string& id) const {
  const auto& all = collection.performances;
  const auto found = std::ranges::find(all, id, &Performance::id);
  return found == all.end() ? -1 : found - all.begin();
}

Outcome<Library> ask_library(Board& board, const Project& project) {
  std::vector<Reading> readings;
  std::vector<ResultKey> keys;
  for (const Input& input : project.inputs) {
    readings.push_back(ask_reading(board, project, input));
    keys.push_back(readings.back().key + !readings.back());
  }
  if (std::ranges::any_of(readings, &Reading::pending)) return {};
  const auto gathered =
      board.derive(key_of(keys, project.removed), [&] { return gather(project, readings); });
  const auto pieces = board.ask(gathered.key, [&] { return group_job(*gathered); });
  if (!pieces) return {.error = pieces.error};
  return board.derive(pieces.key, [&] {
    Library library = gathered->library;
    library.pieces = *pieces;
    for (Piece& piece : library.pieces)
      std::ranges::stable_sort(piece.members, {}, [&](int member) {
        return std::tie(library.performance(member).path, gathered->table_columns[member]);
      });
    library.piece_of.resize(library.keys.size());
    for (int piece = 0; piece < std::ssize(library.pieces); ++piece)
      for (const int member : library.pieces[piece].members) library.piece_of[member] = piece;
    return library;
  });
}

const PieceSettings& settings_of(const Settings& settings, const Library& library, int piece) {
  for (const int member : library.pieces[piece].members)
    if (const auto own = settings.pieces.find(library.performance(member).id); own != settings.pieces.end())
      return own->second;
  return settings.every_piece;
}

void set_piece_settings(Settings& settings, const Library& library, int piece, PieceSettings own) {
  const std::vector<int>& members = library.pieces[piece].members;
  for (const int member : members) settings.pieces.erase(library.performance(member).id);
  if (own != settings.every_piece) settings.pieces[library.performance(members.front()).id] = std::move(own);
}

void follow_pairings(Project& project, const Library& library) {
  for (const Performance& performance : library.collection.performances) {
    const auto refile = [&](auto& by_id) {
      if (!performance.sequence || by_id.contains(performance.id)) return;
      if (auto entry = by_id.extract(performance.annotation_path))
        by_id[performance.id] = std::move(entry.mapped());
    };
    refile(project.corrections);
    refile(project.settings.pieces);
  }
}

Outcome<Beats> ask_tracking(Board& board, const Library& library, int performance,
                            const TrackOptions& options) {
  return board.ask(key_of(library.traits[performance].key, options),
                   [&] { return TrackJob{library.performance(performance).sequence, options}; });
}

Outcome<Alignment> ask_alignment(Board& board, const Library& library, int reference, int performance) {
  return board.ask(key_of(library.traits[reference].key, library.traits[performance].key), [&] {
    return AlignJob{library.performance(reference).sequence, library.performance(performance).sequence};
  });
}

}  // namespace agogic
