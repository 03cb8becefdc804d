#include "core/timing/groups.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "core/timing/ordering.hpp"
#include "core/timing/tempo.hpp"

namespace agogic {
namespace {

/// Each pitch that is struck, with its beat in the phrase; sorted, without repeats.
using Content = std::vector<std::pair<int, int>>;

/// A note this share of a beat early belongs to that beat; it is less than a semiquaver.
constexpr double kEarly = 0.15;

/// The share of their contents that two phrases must have in common. It allows for wrong notes, ornaments
/// and another last bar; different phrases in one key rarely share half.
constexpr double kSameMusic = 0.7;

Content content_of(const Sequence& sequence, const GridRow& row, const Phrase& phrase) {
  Content content;
  for (int column = phrase.first; column < phrase.last; ++column) {
    const double early = kEarly * (row.seconds[column + 1] - row.seconds[column]);
    if (is_missing(early)) continue;
    auto note =
        std::ranges::lower_bound(sequence.notes, row.seconds[column] - early, {}, &Note::onset_seconds);
    for (; note != sequence.notes.end() && note->onset_seconds < row.seconds[column + 1] - early; ++note)
      content.emplace_back(column - phrase.first, note->pitch);
  }
  std::ranges::sort(content);
  content.erase(std::unique(content.begin(), content.end()), content.end());
  return content;
}

/// Dice's coefficient.
double overlap(const Content& first, const Content& second) {
  Content both;
  std::ranges::set_intersection(first, second, std::back_inserter(both));
  return both.empty() ? 0 : 2.0 * both.size() / (first.size() + second.size());
}

}  // namespace

std::vector<int> groups_from_labels(const std::vector<std::string>& labels, std::size_t phrase_count) {
  std::map<std::string, int> named;
  std::vector<int> groups;
  int count = 0;
  for (std::size_t phrase = 0; phrase < phrase_count; ++phrase) {
    const bool labelled = phrase < labels.size() && !labels[phrase].empty();
    groups.push_back(labelled ? named.try_emplace(labels[phrase], count).first->second : count);
    count = std::max(count, groups.back() + 1);
  }
  return groups;
}

std::vector<int> groups_from_notes(const Sequence& sequence, const GridRow& row,
                                   const std::vector<Phrase>& phrases) {
  std::vector<Content> first_hearings;
  std::vector<int> groups;
  for (const Phrase& phrase : phrases) {
    Content content = content_of(sequence, row, phrase);
    std::size_t closest = first_hearings.size();
    double most = kSameMusic;
    for (std::size_t group = 0; group < first_hearings.size(); ++group)
      if (const double shared = overlap(content, first_hearings[group]); shared > most) {
        most = shared;
        closest = group;
      }
    if (closest == first_hearings.size()) first_hearings.push_back(std::move(content));
    groups.push_back(static_cast<int>(closest));
  }
  return groups;
}

std::vector<int> phrase_groups(const BeatGrid& grid, const PhraseOptions& options,
                               const std::vector<Performance>& performances) {
  const auto phrases = cut_phrases(grid, options);
  if (!std::ranges::all_of(options.groups, [](const auto& label) { return label.empty(); }))
    return groups_from_labels(options.groups, phrases.size());
  std::map<std::string, const Sequence*> sequences;
  for (const Performance& performance : performances)
    if (performance.sequence && !performance.sequence->notes.empty())
      sequences[performance.id] = performance.sequence.get();
  const GridRow* fullest = nullptr;
  std::size_t most_beats = 0;
  for (const int index : rows_by_content(grid)) {
    const GridRow& row = grid.rows[index];
    if (const auto beats = known_values(row.seconds).size();
        beats > most_beats && sequences.contains(row.id)) {
      most_beats = beats;
      fullest = &row;
    }
  }
  return fullest ? groups_from_notes(*sequences[fullest->id], *fullest, phrases) : std::vector<int>{};
}

}  // namespace agogic
