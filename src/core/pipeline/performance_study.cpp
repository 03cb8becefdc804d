#include "core/pipeline/performance_study.hpp"

#include <algorithm>

#include "core/pipeline/board.hpp"

namespace agogic {
namespace {

/// Doubtful beats with fewer sure ones than this between them are one place.
constexpr std::size_t kSureBeatsBetweenDoubts = 4;

Beats in_order(Beats beats) {
  std::ranges::stable_sort(beats, {}, &Beat::seconds);
  return beats;
}

template <typename MakeBeats>
Outcome<Lane> derive_lane(Board& board, const Project& project, const Library& library, int performance,
                          ResultKey source, MakeBeats make_beats) {
  const MeasureOptions& measuring = project.settings.trackers.measuring;
  return board.derive(key_of(source, library.keys[performance], measuring), [&] {
    Lane lane{in_order(make_beats())};
    const std::vector<double> times = times_of(lane.beats);
    lane.bpm = tempo_curve(times);
    for (double& tempo : lane.bpm) tempo *= 60;
    const Beats annotated = in_order(library.performance(performance).annotated);
    if (annotated.empty()) return lane;
    lane.matching = match_beats(times_of(annotated), times, measuring.window_seconds);
    lane.measures = measure(annotated, lane.beats, measuring);
    return lane;
  });
}

Outcome<Lane> derive_annotated(Board& board, const Project& project, const Library& library,
                               int performance) {
  return derive_lane(board, project, library, performance, 0,
                     [&] { return library.performance(performance).annotated; });
}

void add_unsure_beats(const Beats& beats, std::vector<DoubtfulPlace>& doubts) {
  std::optional<std::size_t> last;
  for (std::size_t i = 0; i < beats.size(); ++i) {
    if (beats[i].confidence >= kDoubtfulBelow) continue;
    if (!last || i - *last > kSureBeatsBetweenDoubts)
      doubts.push_back({beats[i].seconds, 0, "These beats are uncertain."});
    doubts.back().to_seconds = beats[i].seconds;
    last = i;
  }
}

std::vector<DoubtfulPlace> find_doubts(const Performance& performance, const PerformanceStudy& study) {
  std::vector<DoubtfulPlace> doubts;
  if (study.working.lane) add_unsure_beats(study.working.lane->beats, doubts);
  const auto add = [&](const std::vector<Stretch>& stretches, const char* reason) {
    for (const Stretch& stretch : stretches)
      doubts.push_back({stretch.from_seconds, stretch.to_seconds, reason});
  };
  std::vector<Beats> lists;
  for (const auto& [tracker, lane] : study.tracked) {
    if (lane) lists.push_back(lane->beats);
    if (lane && study.annotated && tracker == study.shown)
      add(failing_stretches(study.annotated->beats, lane->beats), "The tracker leaves the annotation here.");
  }
  if (!study.annotated && lists.size() > 1) add(disagreements(lists), "The trackers disagree here.");
  for (const Fault& fault : find_faults(performance))
    if (!is_missing(fault.seconds)) doubts.push_back({fault.seconds, fault.seconds, fault.message});
  std::ranges::stable_sort(doubts, {}, &DoubtfulPlace::from_seconds);
  return doubts;
}

int alignment_partner(const Library& library, const PieceStudy& piece, int performance) {
  std::vector<int> candidates = library.pieces[library.piece_of[performance]].members;
  candidates.insert(candidates.begin(), int{candidates[piece.cast->plan.reference]});
  const auto partner = std::ranges::find_if(
      candidates, [&](int other) { return other != performance && library.performance(other).sequence; });
  return partner == candidates.end() ? -1 : *partner;
}

void ask_explanations(Board& board, const Project& project, const Library& library, int index,
                      PerformanceWishes wishes, PerformanceStudy& study) {
  const Performance& performance = library.performance(index);
  const ResultKey notes = library.traits[index].key;
  const auto explain = [&]<typename Job>(Tracker tracker) {
    const TrackOptions options = track_options_for(performance, tracker, project.settings.trackers);
    return board.ask(key_of(notes, options), [&] { return Job{performance.sequence, options}; });
  };
  if (wishes.agents) study.agents = explain.operator()<AgentsJob>(Tracker::kAgents);
  if (wishes.kalman) study.kalman = explain.operator()<KalmanJob>(Tracker::kKalman);
  if (wishes.every_tracker) study.levels = board.ask(notes, [&] { return LevelsJob{performance.sequence}; });
}

}  // namespace

Beats beats_of(const BeatGrid& grid, const GridRow& row) {
  Beats beats;
  for (std::size_t column = 0; column < grid.columns.size(); ++column)
    if (!is_missing(row.seconds[column]))
      beats.push_back({row.seconds[column], grid.columns[column].beat, row.confidence[column]});
  return beats;
}

int row_of(const BeatGrid& grid, const std::string& id) {
  const auto row = std::ranges::find(grid.rows, id, &GridRow::id);
  return row == grid.rows.end() ? -1 : row - grid.rows.begin();
}

Outcome<Lane> ask_lane(Board& board, const Project& project, const Library& library, int performance,
                       Tracker tracker) {
  const TrackOptions options =
      track_options_for(library.performance(performance), tracker, project.settings.trackers);
  const Outcome<Beats> beats = ask_tracking(board, library, performance, options);
  if (!beats) return {.error = beats.error};
  return derive_lane(board, project, library, performance, beats.key, [&] { return *beats; });
}

WorkingBeats ask_working_beats(Board& board, const Project& project, const Library& library,
                               const PieceStudy& piece, int index) {
  const Performance& performance = library.performance(index);
  if (const auto found = project.corrections.find(performance.id); found != project.corrections.end()) {
    const Beats& beats = found->second.beats;
    return {BeatOrigin::kCorrected,
            derive_lane(board, project, library, index, key_of(beats), [&] { return beats; })};
  }
  const bool annotated = !performance.annotated.empty() || !performance.sequence;
  const int row = piece.grid ? row_of(piece.grid->built.grid, performance.id) : -1;
  const std::vector<Performance>& members = piece.cast->members;
  if (row >= 0 && members.size() > 1 &&
      std::ranges::find(members, performance.id, &Performance::id)->annotated.empty()) {
    const BeatGrid& grid = piece.grid->built.grid;
    return {BeatOrigin::kGrid, derive_lane(board, project, library, index, piece.grid.key,
                                           [&] { return beats_of(grid, grid.rows[row]); })};
  }
  if (annotated) return {BeatOrigin::kAnnotated, derive_annotated(board, project, library, index)};
  return {BeatOrigin::kTracked,
          ask_lane(board, project, library, index, project.settings.trackers.tracking.tracker)};
}

PerformanceStudy study_performance(Board& board, const Project& project, const Library& library,
                                   const PieceStudy& piece, int index, PerformanceWishes wishes) {
  const Performance& performance = library.performance(index);
  const Tracker shown = project.settings.trackers.tracking.tracker;
  PerformanceStudy study{.working = ask_working_beats(board, project, library, piece, index), .shown = shown};
  if (!performance.annotated.empty()) study.annotated = derive_annotated(board, project, library, index);
  std::vector<ResultKey> keys{study.working.lane.key, library.keys[index], key_of(shown)};
  if (performance.sequence) {
    for (const Tracker tracker : kTrackers)
      if (tracker == shown || wishes.every_tracker)
        keys.push_back((study.tracked[tracker] = ask_lane(board, project, library, index, tracker)).key);
    ask_explanations(board, project, library, index, wishes, study);
    if (wishes.alignment) study.aligned_with = alignment_partner(library, piece, index);
    if (study.aligned_with >= 0) study.alignment = ask_alignment(board, library, study.aligned_with, index);
  }
  const bool adjusted =
      settings_of(project.settings, library, library.piece_of[index]).adjustment != GridAdjustment{};
  if (const int row = adjusted && piece.grid ? row_of(piece.grid->grid, performance.id) : -1; row >= 0) {
    const BeatGrid& grid = piece.grid->grid;
    study.adjusted = derive_lane(board, project, library, index, key_of(piece.grid.key),
                                 [&] { return beats_of(grid, grid.rows[row]); });
  }
  study.doubts = board.derive(key_of(keys), [&] { return find_doubts(performance, study); });
  return study;
}

}  // namespace agogic
