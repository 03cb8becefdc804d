#include "core/io/collection.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "core/io/limits.hpp"
#include "core/io/naming.hpp"
#include "core/io/path.hpp"

namespace agogic {
namespace {

using Documents = std::vector<const Document*>;

/// How many folders must agree between two paths, tried in this order: the same folder first, then parallel
/// trees such as midi/Bach/ and beats/Bach/, then anywhere.
constexpr std::size_t kDepths[] = {SIZE_MAX, 3, 2, 1, 0};

std::string key_of(std::string_view path) { return lower_case(without_extension(path)); }

/// "x_beat_times" gives "x_beat", and that gives "x"; nothing where no such word ends the key.
std::optional<std::string_view> without_last_word(std::string_view key) {
  const std::size_t mark = key.find_last_of("_-. /");
  constexpr std::string_view kWords =
      "annotations annotation annot beats beat labels label times time ref reference gt mid midi";
  if (mark == std::string_view::npos || key[mark] == '/' || !is_among(key.substr(mark + 1), kWords))
    return std::nullopt;
  return key.substr(0, key.find_last_not_of("_-. ", mark) + 1);
}

/// Finds each annotation's MIDI file.
class Pairing {
 public:
  explicit Pairing(const Documents& documents) {
    for (const Document* document : documents) {
      if (document->sequence && document->annotations.empty())
        midis_.push_back({document, key_of(document->path)});
      if (!document->annotations.empty() && document->annotations[0].table_rows.empty())
        annotations_.push_back({document, key_of(document->path)});
    }
    // A match file has notes of its own, so it gives way to a plain annotation.
    std::ranges::stable_partition(annotations_, [](const Entry& entry) { return !entry.document->sequence; });
    for (const std::size_t depth : kDepths) pair_at(depth);
  }

  const Document* partner_of(const Document* document) const {
    const auto found = partners_.find(document);
    return found == partners_.end() ? nullptr : found->second;
  }

  void report(std::vector<Problem>& problems) const {
    for (const Entry& entry : annotations_)
      if (!entry.obstacle.empty() && !entry.document->sequence)
        problems.push_back({entry.document->path,
                            entry.obstacle + " It is listed as a performance by itself.",
                            ProblemKind::kWarning});
  }

 private:
  struct Entry {
    const Document* document;
    std::string key;
    std::string obstacle;  ///< Why an annotation was not paired with a MIDI file of its name.
    bool settled = false;
  };

  struct Namesakes {
    std::vector<Entry*> midis;
    std::vector<Entry*> annotations;
  };

  void pair_at(std::size_t depth) {
    if (std::ranges::all_of(annotations_, &Entry::settled)) return;
    std::unordered_map<std::string_view, Namesakes> groups;
    for (Entry& midi : midis_)
      if (!midi.settled) groups[tail_of(midi.key, depth)].midis.push_back(&midi);
    for (Entry& annotation : annotations_) {
      if (annotation.settled) continue;
      for (std::optional key = tail_of(annotation.key, depth); key; key = without_last_word(*key)) {
        const auto group = groups.find(*key);
        if (group == groups.end()) continue;
        group->second.annotations.push_back(&annotation);
        break;
      }
    }
    for (auto& [key, group] : groups)  // No entry is in two groups, so their order does not matter.
      if (!group.annotations.empty()) pair_namesakes(group);
  }

  void pair_namesakes(const Namesakes& group) {
    Entry& midi = *group.midis[0];
    const Document* chosen = group.annotations[0]->document;
    const auto is_rival = [&](const Entry* entry) {
      return !entry->document->sequence && folder_of(entry->document->path) != folder_of(chosen->path);
    };
    const bool unclear = group.midis.size() > 1 || std::ranges::any_of(group.annotations, is_rival);
    for (Entry* annotation : group.annotations) {
      annotation->settled = true;
      if (unclear)
        annotation->obstacle =
            "Is not paired with " + midi.document->path +
            ", because other files have the same name. Put each annotation beside its MIDI file.";
      else if (annotation->document != chosen)
        annotation->obstacle = "Is a second annotation of " + midi.document->path +
                               ", which is paired with " + chosen->path + ".";
    }
    if (unclear) return;
    midi.settled = true;
    partners_[midi.document] = chosen;
    partners_[chosen] = midi.document;
  }

  std::vector<Entry> midis_;
  std::vector<Entry> annotations_;
  std::unordered_map<const Document*, const Document*> partners_;
};

void add_performances(const Document& document, const Document* partner,
                      std::vector<Performance>& performances) {
  if (document.sequence && document.annotations.empty()) {
    performances.push_back({document.path, "", document.path, document.sequence, partner ? partner->path : "",
                            partner ? partner->annotations[0].beats : Beats{}});
  }
  // Of several annotators in one file, the first goes with the MIDI file.
  for (std::size_t i = partner ? 1 : 0; i < document.annotations.size(); ++i) {
    const Annotation& annotation = document.annotations[i];
    const std::string id =
        annotation.column.empty() ? document.path : document.path + '#' + annotation.column;
    performances.push_back(
        {id, "", document.path, document.sequence, document.path, annotation.beats, annotation.table_rows});
  }
}

void sort_by_unique_id(std::vector<Performance>& performances) {
  std::ranges::stable_sort(performances, {}, &Performance::id);
  while (std::ranges::adjacent_find(performances, {}, &Performance::id) != performances.end()) {
    std::map<std::string, int> seen;
    for (Performance& performance : performances)
      if (const int count = ++seen[performance.id]; count > 1)
        performance.id += " (" + std::to_string(count) + ")";
    std::ranges::stable_sort(performances, {}, &Performance::id);
  }
}

void enforce_limit(Collection& collection) {
  if (collection.performances.size() <= limits::kPerformances) return;
  const std::size_t more = collection.performances.size() - limits::kPerformances - 1;
  collection.problems.push_back(
      {collection.performances[limits::kPerformances].path,
       "Is left out, with the " + std::to_string(more) + " performances after it: the limit is " +
           std::to_string(limits::kPerformances) + " at once. Open the collection in parts."});
  collection.performances.resize(limits::kPerformances);
}

/// Fills the empty `values` from one column of a table. A row applies to the file whose path ends as the
/// row's does.
void look_up(const MetadataTable& table, std::size_t column, const std::vector<Performance>& performances,
             std::vector<std::string>& values) {
  std::map<std::string, std::optional<std::string_view>, std::less<>>
      by_tail;  // Nothing where rows disagree.
  for (const auto& row : table.rows) {
    for (const int file_column : table.file_columns) {
      std::string key = lower_case(row[file_column]);
      std::ranges::replace(key, '\\', '/');
      if (has_known_extension(key)) key = key_of(key);
      for (const std::size_t depth : kDepths) {
        auto& value = by_tail.emplace(tail_of(key, depth), row[column]).first->second;
        if (value != row[column]) value.reset();
      }
    }
  }
  for (std::size_t i = 0; i < performances.size(); ++i) {
    const std::string key = key_of(performances[i].path);
    for (const std::size_t depth : kDepths) {
      const auto found = by_tail.find(tail_of(key, depth));
      if (values[i].empty() && found != by_tail.end() && found->second) values[i] = *found->second;
    }
  }
}

bool is_file_column(const MetadataTable& table, std::size_t column) {
  return std::ranges::find(table.file_columns, static_cast<int>(column)) != table.file_columns.end();
}

}  // namespace

Collection collect(const std::vector<Document>& documents) {
  Documents sorted;
  for (const Document& document : documents) sorted.push_back(&document);
  std::ranges::stable_sort(sorted, {}, &Document::path);
  const Pairing pairing(sorted);

  Collection collection;
  std::vector<PerformerName> performers;
  const Document* phrases = nullptr;
  for (const Document* document : sorted) {
    add_performances(*document, pairing.partner_of(document), collection.performances);
    collection.problems.insert(collection.problems.end(), document->problems.begin(),
                               document->problems.end());
    performers.insert(performers.end(), document->performer_names.begin(), document->performer_names.end());
    if (document->metadata) collection.metadata.push_back(*document->metadata);
    if (document->phrase_starts.empty()) continue;
    if (phrases == nullptr) phrases = document;
    if (document->phrase_starts != phrases->phrase_starts)
      collection.problems.push_back({document->path,
                                     "Is not used: the phrases come from " + phrases->path + ".",
                                     ProblemKind::kWarning});
  }
  if (phrases != nullptr) collection.phrase_starts = phrases->phrase_starts;
  pairing.report(collection.problems);
  sort_by_unique_id(collection.performances);
  enforce_limit(collection);
  io::name_performances(collection.performances, performers);
  std::ranges::stable_sort(collection.problems, {}, &Problem::path);
  return collection;
}

std::vector<std::string> metadata_columns(const Collection& collection) {
  std::vector<std::string> columns;
  for (const MetadataTable& table : collection.metadata)
    for (std::size_t column = 0; column < table.header.size(); ++column)
      if (!is_file_column(table, column) && !table.header[column].empty() &&
          std::ranges::find(columns, table.header[column]) == columns.end())
        columns.push_back(table.header[column]);
  return columns;
}

std::vector<std::string> metadata_values(const Collection& collection, const std::string& column) {
  std::vector<std::string> values(collection.performances.size());
  for (const MetadataTable& table : collection.metadata)
    for (std::size_t index = 0; index < table.header.size(); ++index)
      if (lower_case(table.header[index]) == lower_case(column))
        look_up(table, index, collection.performances, values);
  return values;
}

}  // namespace agogic
