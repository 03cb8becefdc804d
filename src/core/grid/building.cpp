#include "core/grid/building.hpp"

#include <algorithm>
#include <cmath>

#include "core/align/score.hpp"
#include "core/grid/bars.hpp"
#include "core/grid/consensus.hpp"
#include "core/grid/own_beats.hpp"

namespace agogic {
namespace {

/// On asap/train, performances of one piece link 0.95 of their notes on average, and most unrelated ones
/// none.
constexpr double kLeastShareLinked = 0.5;

/// An excerpt links most of its own notes, and a recital most of the reference's.
bool holds(const Alignment& alignment) {
  return std::max(alignment.quality, alignment.coverage) >= kLeastShareLinked;
}

std::string counted(std::ptrdiff_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

Ballot ballot_of(const Performance& reference, const Performance& performance, const Beats& tracked,
                 const Alignment& alignment) {
  const CarriedBeats carried =
      carry_beats(tracked, *performance.sequence, *reference.sequence, reversed(alignment));
  Ballot ballot = tracked;
  for (std::size_t beat = 0; beat < ballot.size(); ++beat) ballot[beat].seconds = carried.seconds[beat];
  return ballot;
}

Beats chosen_beats(const GridPlan& plan, std::span<const Performance> members,
                   std::span<const Alignment> alignments, std::span<const Beats> tracked) {
  std::vector<Ballot> ballots{tracked[plan.reference]};
  for (const int row : plan.to_align)
    if (holds(alignments[row]))
      ballots.push_back(ballot_of(members[plan.reference], members[row], tracked[row], alignments[row]));
  return ballots.size() == 1 ? ballots.front() : consensus(ballots);
}

std::string remark_on(const Alignment& alignment, const CarriedBeats& cells) {
  std::string remark;
  const auto add = [&](const std::string& sentence) { remark += (remark.empty() ? "" : " ") + sentence; };
  if (alignment.transposition != 0)
    add("It is played " + counted(std::abs(alignment.transposition), "semitone") +
        (alignment.transposition > 0 ? " higher." : " lower."));
  int returns = 0;
  for (std::size_t index = 1; index < alignment.segments.size(); ++index)
    returns +=
        alignment.segments[index].reference_from_seconds < alignment.segments[index - 1].reference_to_seconds;
  if (returns > 0)
    add("It goes back " + counted(returns, "time") +
        " where the reference does not; the first playing is used.");
  const auto empty = std::ranges::count_if(cells.seconds, is_missing);
  if (empty > returns) add("It leaves " + counted(empty, "beat") + " of the grid empty.");
  return remark;
}

Placement placed(const Performance& performance, CarriedBeats cells, std::string remark = {}) {
  return {.row = {performance.id, performance.name, std::move(cells.seconds), std::move(cells.confidence)},
          .remark = std::move(remark)};
}

Placement refused(const Performance& performance, std::string reason) {
  return {.row = {performance.id, performance.name}, .refusal = std::move(reason)};
}

Placement place_without_notes(const Performance& reference, const Beats& columns,
                              const Performance& performance) {
  const std::string lacking = has_notes(performance) ? reference.name + " has" : "it has";
  if (!is_annotated(performance))
    return refused(performance, "It has no beats of its own, and " + lacking + " no pitched notes to align.");
  if (fits_columns(performance, reference, columns))
    return placed(performance, cells_as_annotated(performance, reference, columns));
  return refused(performance,
                 "It has " + counted(std::ssize(performance.annotated), "beat") + " where the grid has " +
                     std::to_string(columns.size()) + ", and " + lacking +
                     " no notes to show where they differ. Add the MIDI file, or correct the beats.");
}

CarriedBeats cells_of_reference(const Beats& columns) {
  CarriedBeats cells{times_of(columns)};
  for (const Beat& beat : columns) cells.confidence.push_back(is_missing(beat.seconds) ? 0 : beat.confidence);
  return cells;
}

std::string explain(const GridPlan& plan, const Performance& reference) {
  const bool alone = plan.rows.size() == 1 && plan.rows.front() == plan.reference;
  switch (plan.evidence) {
    case GridEvidence::kAnnotations:
      return alone ? "The beats are the performance's own annotations."
                   : "The beats are each performance's own annotations.";
    case GridEvidence::kScore:
      if (alone) return "The beats are those that the file itself states.";
      return "The beats are those of the score " + reference.name +
             ", carried to each performance by aligning the notes.";
    case GridEvidence::kOnePerformance:
      return "The beats are those given for " + reference.name +
             ", carried to the other performances by aligning the notes.";
    case GridEvidence::kTracking:
      if (alone) return "The beats were tracked automatically.";
      return "The beats were tracked in every performance; those on which most agree were carried to each by "
             "aligning the notes.";
  }
  return {};
}

}  // namespace

Beats column_beats(const GridPlan& plan, std::span<const Performance> members,
                   std::span<const Alignment> alignments, std::span<const Beats> tracked) {
  if (plan.reference < 0) return {};
  const Performance& reference = members[plan.reference];
  if (plan.evidence == GridEvidence::kTracking) return chosen_beats(plan, members, alignments, tracked);
  return is_annotated(reference) ? annotated_columns(reference, members)
                                 : beats_from_tempo_map(*reference.sequence);
}

Placement place_performance(const GridPlan& plan, const Performance& reference, const Beats& columns,
                            const Performance& performance, const Alignment& alignment) {
  if (columns.size() < 2) return refused(performance, "Fewer than two beats were found.");
  const bool is_reference = performance.id == reference.id;
  if (!is_reference && (!has_notes(performance) || !has_notes(reference)))
    return place_without_notes(reference, columns, performance);
  if (plan.evidence == GridEvidence::kAnnotations && fits_columns(performance, reference, columns))
    return placed(performance, cells_as_annotated(performance, reference, columns));
  if (!is_reference && !holds(alignment))
    return refused(performance, "Only " + std::to_string(static_cast<int>(100 * alignment.quality)) +
                                    " % of its notes match " + reference.name +
                                    ", so it seems to be other music.");

  CarriedBeats cells = is_reference
                           ? cells_of_reference(columns)
                           : carry_beats(columns, *reference.sequence, *performance.sequence, alignment);
  if (plan.keep_own_beats && is_annotated(performance))
    cells = with_own_beats(std::move(cells), performance.annotated);
  if (std::ssize(columns) - std::ranges::count_if(cells.seconds, is_missing) < 2)
    return refused(performance, "It plays none of the passage in which " + reference.name + " has beats.");
  std::string remark = remark_on(alignment, cells);
  return placed(performance, std::move(cells), std::move(remark));
}

GridResult assemble_grid(const GridPlan& plan, std::span<const Performance> members, const Beats& columns,
                         std::span<const Placement> placements) {
  GridResult result{.evidence = plan.evidence};
  if (plan.reference < 0) return result;
  result.explanation = explain(plan, members[plan.reference]);
  result.reference_id = members[plan.reference].id;
  for (const auto& [row, refusal, remark] : placements) {
    if (refusal.empty()) result.grid.rows.push_back(row);
    if (!refusal.empty()) result.set_aside.push_back({row.id, row.name, refusal});
    if (!remark.empty()) result.remarks.push_back({row.id, row.name, remark});
  }
  const int count = static_cast<int>(columns.size());
  std::vector<int> downbeats;
  for (int column = 0; column < count; ++column)
    if (columns[column].position == 1) downbeats.push_back(column);
  result.bars_known = !downbeats.empty();
  if (!result.bars_known) {
    const int beats_per_bar = guess_beats_per_bar(result.grid.rows);
    downbeats = regular_downbeats(count, 0, beats_per_bar);
    result.explanation +=
        " They mark no downbeats, so bars of " + std::to_string(beats_per_bar) + " beats are a guess.";
  }
  result.grid.columns = number_columns(count, downbeats);
  return result;
}

GridResult build_grid(std::span<const Performance> members, const GridOptions& options,
                      const BeatSource& tracker, const Progress& progress) {
  const GridPlan plan = plan_grid(members, options);
  const auto steps = static_cast<double>(plan.to_track.size() + plan.to_align.size());
  int done = 0;
  std::vector<Beats> tracked(members.size());
  for (const int row : plan.to_track) {
    tracked[row] = tracker(members[row]);
    progress(++done / steps);
  }
  std::vector<Alignment> alignments(members.size());
  for (const int row : plan.to_align) {
    alignments[row] = align(*members[plan.reference].sequence, *members[row].sequence);
    progress(++done / steps);
  }
  const Beats columns = column_beats(plan, members, alignments, tracked);
  std::vector<Placement> placements;
  placements.reserve(plan.rows.size());
  for (const int row : plan.rows)
    placements.push_back(
        place_performance(plan, members[plan.reference], columns, members[row], alignments[row]));
  return assemble_grid(plan, members, columns, placements);
}

}  // namespace agogic
