// The commands on the performances of one piece: grid and analyse.
#include <algorithm>
#include <iostream>
#include <numeric>

#include <nlohmann/json.hpp>

#include "cli/loading.hpp"
#include "cli/runner.hpp"
#include "core/base/error.hpp"
#include "core/pipeline/piece_study.hpp"
#include "core/pipeline/piece_tables.hpp"
#include "core/project/stored_names.hpp"

namespace agogic::cli {
namespace {

using Json = nlohmann::ordered_json;

/// The piece that is named, or else the one with most files. Tells what is left out.
int choose_piece(const Library& library, const Arguments& arguments) {
  const std::vector<Piece>& pieces = library.pieces;
  auto chosen = std::ranges::max_element(pieces, {}, [](const Piece& piece) { return piece.members.size(); });
  if (!arguments.piece.empty()) chosen = std::ranges::find(pieces, arguments.piece, &Piece::title);
  for (auto piece = pieces.begin(); piece != pieces.end(); ++piece) {
    if (piece == chosen) continue;
    const std::string others =
        piece->members.size() > 1 ? " and " + count_of(piece->members.size() - 1, "other file") : "";
    tell(library.performance(piece->members.front()).id + others,
         "Set aside as other music. Choose it with --piece \"" + piece->title + "\".");
  }
  if (chosen == pieces.end()) throw InputError("No piece has the title \"" + arguments.piece + "\".");
  return chosen - pieces.begin();
}

/// Naming a score says that all the files play it. The alignment sets aside those that do not.
void gather_under_score(Library& library, const std::string& path) {
  const int score = library.find(load_input(path).path);
  if (score < 0 || !library.performance(score).sequence || library.performance(score).sequence->notes.empty())
    throw InputError(path + ": It is not a MIDI file with notes.");
  library.pieces = {{library.performance(score).name, std::vector<int>(library.keys.size())}};
  std::iota(library.pieces[0].members.begin(), library.pieces[0].members.end(), 0);
  std::ranges::fill(library.piece_of, 0);
}

PieceStudy run_study(const Arguments& arguments, Depth depth) {
  const Project project = load_project(arguments, arguments.paths);
  Board board;
  Library library = *read_library(board, project, arguments);
  if (!arguments.score.empty()) gather_under_score(library, arguments.score);
  const int piece = choose_piece(library, arguments);
  PieceStudy study;
  run_to_completion(board, arguments.threads,
                    [&] { study = study_piece(board, project, library, piece, depth, false); });
  if (!study.grid) throw InputError(study.grid.error);
  const GridResult& built = study.grid->built;
  if (!arguments.score.empty() && built.evidence != GridEvidence::kScore)
    throw InputError(arguments.score +
                     ": Its beats cannot be used. That takes a score with a metre or an annotation, and a "
                     "performance with notes.");
  tell(library.pieces[piece].title, built.explanation);
  for (const GridNotice& notice : built.remarks) tell(notice.id, notice.text);
  for (const GridNotice& notice : built.set_aside) tell(notice.id, "Set aside. " + notice.text);
  if (built.grid.rows.empty()) throw InputError("No performance could be put on a beat grid.");
  return study;
}

Json interval_of(const Estimate& estimate) { return {estimate.low, estimate.high}; }

void add_timing(Json& json, const BeatGrid& grid, const Timing& timing) {
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    json["performances"].push_back(grid.rows[row].name);
    Json labels = Json::array();
    for (const int label : timing.labels[row])
      labels.push_back(label == kNoCluster ? Json() : Json(label + 1));
    json["labels"].push_back(labels);
  }
  json["phrase_beats"] = timing.phrase_beats;
  for (const Phrase& phrase : timing.phrases)
    json["phrases"].push_back({{"bar", grid.columns[phrase.first].bar},
                               {"beat", grid.columns[phrase.first].beat},
                               {"beats", phrase.beats}});
  json["clusters"] = timing.clusters.size();
  for (const Cluster& cluster : timing.clusters) json["centroids"].push_back(cluster.centroid);
  json.update({{"covariance", stored_name(timing.used.covariance)},
               {"normalisation", stored_name(timing.used.normalisation)},
               {"floor", timing.used.floor},
               {"seed", timing.used.seed},
               {"log_likelihood", timing.log_likelihood},
               {"selection", Json::array()},
               {"near_identical", Json::array()},
               {"notes", timing.notes}});
  for (const CountScore& score : timing.selection.curve)
    json["selection"].push_back({{"clusters", score.clusters},
                                 {"held_out", score.held_out},
                                 {"error", score.difference_error},
                                 {"aic", score.aic},
                                 {"bic", score.bic}});
  for (const auto [first, second] : timing.similarity.near_identical)
    json["near_identical"].push_back(Json::array({grid.rows[first].name, grid.rows[second].name}));
}

void add_models(Json& json, const Comparison& comparison) {
  json["models"] = Json::object();
  json["further_models"] = Json::object();
  for (const ModelScore& score : comparison.scores)
    json[static_cast<int>(score.name.model) < kPaperModels ? "models" : "further_models"]
        [score.name.short_name] = {{"cross_entropy", score.cross_entropy.value},
                                   {"cross_entropy_interval", interval_of(score.cross_entropy)},
                                   {"kl", score.kl.value},
                                   {"kl_interval", interval_of(score.kl)},
                                   {"cross_entropy_from_one", score.cross_entropy_from_one},
                                   {"kl_from_one", score.kl_from_one},
                                   {"parameters", score.parameters},
                                   {"aic", score.aic},
                                   {"bic", score.bic},
                                   {"total_probability", score.total_probability}};
  for (const std::string& note : comparison.notes) json["notes"].push_back(note);
  json["verdict"] = comparison.verdict;
}

}  // namespace

int print_grid(const Arguments& arguments) {
  std::cout << to_csv(grid_table(run_study(arguments, Depth::kGrid).grid->grid));
  return 0;
}

int print_analysis(const Arguments& arguments) {
  const PieceStudy study = run_study(arguments, Depth::kModels);
  if (!study.comparison) throw InputError(study.comparison.error);
  Json json{{"evidence", stored_name(study.grid->built.evidence)},
            {"set_aside", Json::array()},
            {"incomplete", Json::array()}};
  for (const GridNotice& notice : study.grid->built.set_aside)
    json["set_aside"].push_back({{"name", notice.name}, {"reason", notice.text}});
  for (const Performance& member : study.cast->members)
    if (member.sequence && member.sequence->incomplete) json["incomplete"].push_back(member.name);
  add_timing(json, study.grid->grid, *study.timing);
  add_models(json, *study.comparison);
  std::cout << json.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
  return 0;
}

}  // namespace agogic::cli
