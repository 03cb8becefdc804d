#include "core/pipeline/piece_study.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/pipeline/board.hpp"
#include "core/timing/groups.hpp"

namespace agogic {
namespace {

/// A first result uses this many counts, where the grid has more cells than can be clustered in a moment.
constexpr std::size_t kProvisionalCounts = 3;
constexpr std::size_t kQuickGridCells = 8000;
/// Counts past the peak are wasted work, so only this many are scored ahead of those that are known.
constexpr int kCountsAhead = 4;

/// Carried beats may replace an annotation, but never what the user has corrected.
void keep_only_corrections(const Project& project, Cast& cast) {
  for (const int row : cast.plan.rows) {
    Performance& performance = cast.members[row];
    const bool gives_columns = row == cast.plan.reference && cast.plan.evidence != GridEvidence::kTracking;
    if (performance.sequence && !gives_columns && !project.corrections.contains(performance.id))
      performance.annotated.clear();
  }
  cast.plan.keep_own_beats = true;
}

Outcome<Cast> derive_cast(Board& board, const Project& project, const Library& library, int piece,
                          const GridOptions& options) {
  const std::vector<int>& members = library.pieces[piece].members;
  std::vector<ResultKey> keys;
  for (const int member : members) {
    const auto correction = project.corrections.find(library.performance(member).id);
    keys.push_back(library.keys[member] +
                   (correction == project.corrections.end() ? 0 : key_of(correction->second.beats)));
  }
  return board.derive(key_of(keys, options), [&] {
    Cast cast;
    for (const int member : members) {
      Performance& performance = cast.members.emplace_back(library.performance(member));
      std::ranges::stable_sort(performance.annotated, {}, &Beat::seconds);
      const auto correction = project.corrections.find(performance.id);
      if (correction == project.corrections.end()) continue;
      if (correction->second.beats.size() != performance.table_rows.size()) performance.table_rows.clear();
      performance.annotated = correction->second.beats;
    }
    cast.plan = plan_grid(cast.members, options);
    if (!cast.plan.keep_own_beats) keep_only_corrections(project, cast);
    return cast;
  });
}

/// A performance whose job failed has an empty result, for which the grid sets it aside.
template <typename T>
std::vector<T> values_of(const std::vector<Outcome<T>>& outcomes) {
  std::vector<T> values;
  values.reserve(outcomes.size());
  for (const Outcome<T>& outcome : outcomes) values.push_back(outcome ? *outcome : T{});
  return values;
}

Outcome<GridJob::Result> ask_grid(Board& board, const Project& project, const Library& library, int piece,
                                  const Outcome<Cast>& cast, const GridAdjustment& adjustment) {
  const std::vector<int>& members = library.pieces[piece].members;
  const GridPlan& plan = cast->plan;
  std::vector<Outcome<Alignment>> alignments(members.size());
  std::vector<Outcome<Beats>> tracked(members.size());
  std::vector<ResultKey> keys{cast.key, key_of(adjustment)};
  bool pending = false;
  const auto note = [&](const auto& outcome) {
    pending |= outcome.pending();
    keys.push_back(outcome.key + !outcome);
  };
  const CheckOptions& trackers = project.settings.trackers;
  for (const int row : plan.to_track) {
    const TrackOptions options =
        track_options_for(library.performance(members[row]), trackers.tracking.tracker, trackers);
    note(tracked[row] = ask_tracking(board, library, members[row], options));
  }
  for (const int row : plan.to_align)
    note(alignments[row] = ask_alignment(board, library, members[plan.reference], members[row]));
  if (pending) return {};
  return board.ask(key_of(keys), [&] {
    return GridJob{plan, adjustment, cast->members, values_of(alignments), values_of(tracked)};
  });
}

/// The phrases of a file that lie in the grid. The last one runs to the grid's end.
PhraseOptions phrases_from_file(const BeatGrid& grid, const std::vector<PhraseStart>& starts) {
  PhraseOptions phrases;
  const auto place = [](const auto& beat) { return std::pair(beat.bar, beat.beat); };
  for (const PhraseStart& start : starts) {
    const int column =
        std::ranges::find_if(grid.columns, [&](GridColumn at) { return place(at) >= place(start); }) -
        grid.columns.begin();
    if (column + 1 >= std::ssize(grid.columns) ||
        (!phrases.boundaries.empty() && column <= phrases.boundaries.back()))
      continue;
    phrases.boundaries.push_back(column);
    phrases.groups.push_back(start.group);
  }
  phrases.boundaries.push_back(grid.columns.size() - 1);
  if (std::ranges::all_of(phrases.groups, &std::string::empty)) phrases.groups.clear();
  return phrases;
}

void ask_timing(Board& board, const TimingOptions& options, bool early, PieceStudy& study) {
  const BeatGrid& grid = study.grid->grid;
  const ResultKey key = key_of(study.grid.key, options);
  const auto counts = board.derive(key, [&] {
    try {
      return candidate_counts(grid, options);
    } catch (const InputError&) {
      return std::vector<int>{};  // The fit meets the same fault, and reports it.
    }
  });
  std::vector<CountScore> scores;
  const auto ask_fit = [&](std::size_t count) {
    return board.ask(key_of(key, 1.0 * count),
                     [&] { return TimingJob{grid, options, {scores.begin(), scores.begin() + count}}; });
  };
  early &=
      grid.rows.size() * grid.columns.size() > kQuickGridCells && counts->size() > 2 * kProvisionalCounts;
  Outcome<Timing> first;
  int awaited = 0;
  for (const int clusters : *counts) {
    if (awaited == kCountsAhead || (awaited == 0 && past_peak(scores))) break;
    if (early && awaited == 0 && scores.size() == kProvisionalCounts) first = ask_fit(kProvisionalCounts);
    const auto score = board.ask(key_of(key, clusters), [&] { return CountJob{grid, options, clusters}; });
    if (!score.error.empty()) {
      study.timing.error = score.error;
      return;
    }
    if (score && awaited == 0) scores.push_back(*score);
    if (!score) ++awaited;
  }
  if (awaited == 0) study.timing = ask_fit(scores.size());
  study.provisional = study.timing.pending() && first;
  if (study.provisional) study.timing = first;
}

void ask_models(Board& board, const ModelOptions& options, Depth depth, PieceStudy& study) {
  const Timing& timing = *study.timing;
  const auto choices = [&] {
    return ClusterChoices{timing.labels, timing.used.clusters,
                          phrase_groups(study.grid->grid, timing.used.phrases, study.cast->members)};
  };
  const ResultKey key = key_of(study.timing.key, options);
  study.comparison = board.ask(key, [&] { return ModelsJob{choices(), options}; });
  if (depth == Depth::kLearningCurves && !study.provisional)
    study.curves = board.ask(key, [&] { return CurvesJob{choices(), options}; });
}

}  // namespace

PieceStudy study_piece(Board& board, const Project& project, const Library& library, int piece, Depth depth,
                       bool early) {
  const PieceSettings& settings = settings_of(project.settings, library, piece);
  PieceStudy study{derive_cast(board, project, library, piece, settings.grid)};
  study.grid = ask_grid(board, project, library, piece, study.cast, settings.adjustment);
  study.timing.error = study.grid.error;
  if (study.grid && study.grid->grid.rows.empty()) {
    study.timing.error = "No performance could be put on a beat grid.";
  } else if (study.grid && depth != Depth::kGrid) {
    TimingOptions options = settings.timing;
    const std::vector<PhraseStart>& starts = library.collection.phrase_starts;
    if (settings.use_phrase_file && !starts.empty())
      options.phrases = phrases_from_file(study.grid->grid, starts);
    ask_timing(board, options, early, study);
  }
  study.comparison.error = study.curves.error = study.timing.error;
  if (study.timing) ask_models(board, settings.models, depth, study);
  return study;
}

}  // namespace agogic
