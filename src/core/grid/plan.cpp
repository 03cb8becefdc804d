#include "core/grid/plan.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "core/align/score.hpp"
#include "core/grid/own_beats.hpp"

namespace agogic {
namespace {

using Members = std::span<const Performance>;

template <typename Test>
std::vector<int> those(const std::vector<int>& indices, Members members, Test test) {
  std::vector<int> chosen;
  std::ranges::copy_if(indices, std::back_inserter(chosen), [&](int index) { return test(members[index]); });
  return chosen;
}

std::optional<bool> marked_as_score(const Performance& member, const GridOptions& options) {
  const auto mark = options.is_score.find(member.id);
  return mark == options.is_score.end() ? std::nullopt : std::optional(mark->second);
}

/// Whether a sequenced file's tempo changes in most of its quarters, which makes it a rendition worth a row.
bool has_rubato(const Sequence& sequence) {
  const std::vector<TempoChange>& tempi = sequence.tempo_map.tempi;
  if (tempi.empty()) return false;
  std::set<double> changing;
  for (const TempoChange& tempo : tempi) changing.insert(std::floor(tempo.quarters));
  const double remaining_seconds = std::max(0.0, sequence.notes.back().onset_seconds - tempi.back().seconds);
  return 2.0 * changing.size() > tempi.back().quarters + remaining_seconds / tempi.back().seconds_per_quarter;
}

/// Sets the scores and the rows. Returns the members that can serve as the score, among them renditions.
std::vector<int> find_scores(Members members, const GridOptions& options, GridPlan& plan) {
  std::vector<int> usable;
  for (int index = 0; index < std::ssize(members); ++index) {
    const Performance& member = members[index];
    const std::optional<bool> mark = marked_as_score(member, options);
    const bool sequenced = has_notes(member) && (mark ? *mark : is_quantised(*member.sequence));
    (sequenced && (mark || !has_rubato(*member.sequence)) ? plan.scores : plan.rows).push_back(index);
    if (sequenced && (is_annotated(member) || beats_from_tempo_map(*member.sequence).size() >= 2))
      usable.push_back(index);
  }
  if (plan.rows.empty()) plan.rows = plan.scores;
  return usable;
}

/// Orders by the music first, so that renaming the files changes no choice.
std::tuple<std::size_t, double, std::string_view> size_of(const Performance& member) {
  if (!has_notes(member)) return {0, 0, member.id};
  return {member.sequence->notes.size(), member.sequence->notes.back().onset_seconds, member.id};
}

/// The one at `share` of the way from the fewest notes to the most.
int by_size(std::vector<int> candidates, Members members, double share) {
  std::ranges::sort(candidates, {}, [&](int index) { return size_of(members[index]); });
  return candidates[static_cast<std::size_t>(std::ceil(share * (candidates.size() - 1)))];
}

/// Enough notes to take the repeats that a quarter of the performers take, and not an extreme.
constexpr double kFullShare = 0.75;

int choose_score(const std::vector<int>& usable, Members members, const GridOptions& options) {
  const auto marked = those(
      usable, members, [&](const Performance& one) { return marked_as_score(one, options).has_value(); });
  const auto plain =
      those(usable, members, [](const Performance& one) { return !has_rubato(*one.sequence); });
  return by_size(!marked.empty() ? marked : !plain.empty() ? plain : usable, members, 1);
}

/// One with the commonest number of beats, or from the largest table, and with notes if any of those has
/// them.
int choose_annotated(const std::vector<int>& candidates, Members members) {
  const auto kind_of = [](const Performance& member) {
    return member.table_rows.empty() ? std::pair(member.annotated.size(), std::string())
                                     : std::pair(std::size_t{0}, member.annotation_path);
  };
  std::map<std::pair<std::size_t, std::string>, std::vector<int>> kinds;
  for (const int index : candidates) kinds[kind_of(members[index])].push_back(index);
  std::vector<int> commonest;
  for (const auto& [kind, indices] : kinds)
    if (indices.size() >= commonest.size()) commonest = indices;
  const std::vector<int> with_notes = those(commonest, members, has_notes);
  return by_size(with_notes.empty() ? commonest : with_notes, members, kFullShare);
}

/// The members that could be the reference, for each kind of evidence that the files allow.
std::map<GridEvidence, std::vector<int>> find_candidates(const GridPlan& plan,
                                                         const std::vector<int>& usable_scores,
                                                         Members members) {
  const std::vector<int> annotated = those(plan.rows, members, is_annotated);
  const std::vector<int> played = those(plan.rows, members, has_notes);
  std::map<GridEvidence, std::vector<int>> candidates;
  if (annotated.size() == plan.rows.size() || played.empty())
    candidates[GridEvidence::kAnnotations] = annotated;
  if (!played.empty()) candidates[GridEvidence::kScore] = usable_scores;
  if (plan.rows.size() > 1) candidates[GridEvidence::kOnePerformance] = those(annotated, members, has_notes);
  candidates[GridEvidence::kTracking] = played;
  std::erase_if(candidates, [](const auto& entry) { return entry.second.empty(); });
  if (candidates.empty()) candidates[GridEvidence::kTracking] = plan.rows;
  return candidates;
}

void choose_reference(const std::map<GridEvidence, std::vector<int>>& candidates, Members members,
                      const GridOptions& options, GridPlan& plan) {
  const auto named_among = [&](GridEvidence evidence) {
    if (!candidates.contains(evidence)) return std::vector<int>();
    return those(candidates.at(evidence), members,
                 [&](const Performance& one) { return one.id == options.reference_id; });
  };
  plan.evidence = plan.available.front();
  if (plan.evidence == GridEvidence::kScore && !named_among(GridEvidence::kOnePerformance).empty())
    plan.evidence = GridEvidence::kOnePerformance;
  if (options.evidence && candidates.contains(*options.evidence)) plan.evidence = *options.evidence;

  const std::vector<int>& choices = candidates.at(plan.evidence);
  const std::vector<int> named = named_among(plan.evidence);
  if (!named.empty()) {
    plan.reference = named.front();
  } else if (plan.evidence == GridEvidence::kScore) {
    plan.reference = choose_score(choices, members, options);
  } else if (plan.evidence == GridEvidence::kTracking) {
    plan.reference = by_size(choices, members, kFullShare);
  } else {
    plan.reference = choose_annotated(choices, members);
  }
}

std::vector<int> rows_to_align(const GridPlan& plan, Members members) {
  const Performance& reference = members[plan.reference];
  if (!has_notes(reference)) return {};
  const bool annotated = plan.evidence == GridEvidence::kAnnotations;
  const Beats columns = annotated ? annotated_columns(reference, members) : Beats();
  return those(plan.rows, members, [&](const Performance& row) {
    return &row != &reference && has_notes(row) && !(annotated && fits_columns(row, reference, columns));
  });
}

}  // namespace

GridPlan plan_grid(std::span<const Performance> members, const GridOptions& options) {
  GridPlan plan;
  if (members.empty()) return plan;
  const std::vector<int> usable_scores = find_scores(members, options, plan);
  const auto candidates = find_candidates(plan, usable_scores, members);
  for (const auto& [evidence, choices] : candidates) plan.available.push_back(evidence);
  choose_reference(candidates, members, options, plan);
  plan.keep_own_beats = options.keep_own_beats || plan.evidence == GridEvidence::kAnnotations;
  plan.to_align = rows_to_align(plan, members);
  if (plan.evidence == GridEvidence::kTracking)
    plan.to_track = those(plan.rows, members, [](const Performance& row) { return row.sequence != nullptr; });
  return plan;
}

}  // namespace agogic
