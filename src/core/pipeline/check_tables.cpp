#include "core/pipeline/check_tables.hpp"

#include <algorithm>
#include <map>

namespace agogic {
namespace {

const Column kLevelColumn{
    "Level",
    "The metrical level of the tracked beats: the annotation's own, double, half, triple, or its off-beats."};
const Column kRciColumn{
    "RCI", "Rhythmic complexity: 0 if there is a note on every beat and nowhere else, 1 if on no beat."};
const Column kDeviationColumn{"Deviation (%)",
                              "The standard deviation of the beat intervals, as a share of their mean."};
const Column kNaiveColumn{"Naive", "The score of calling every chord and note a beat."};

std::vector<MeasureKind> every_measure() {
  std::vector<MeasureKind> kinds;
  kinds.reserve(kMeasureKindCount);
  for (int kind = 0; kind < kMeasureKindCount; ++kind) kinds.push_back(static_cast<MeasureKind>(kind));
  return kinds;
}

Cell measure_cell(const Measures& measures, MeasureKind kind) {
  return number(value_of(measures, kind), decimals_of(kind));
}

Cell level_cell(const Measures& measures) { return {std::string(name_of(measures.level))}; }

Cell spread_cell(const Spread& spread, int decimals, double scale = 1) {
  const std::string deviation =
      is_missing(spread.deviation) ? "" : " ± " + fixed(scale * spread.deviation, decimals);
  return {fixed(scale * spread.mean, decimals) + deviation, spread.mean};
}

/// Such as "duplicate-beat (2), offset".
std::string fault_kinds(const std::vector<Fault>& faults) {
  std::map<FaultKind, int> counts;
  for (const Fault& fault : faults) ++counts[fault.kind];
  std::string text;
  for (const auto& [kind, count] : counts)
    text += (text.empty() ? "" : ", ") + std::string(name_of(kind)) +
            (count > 1 ? " (" + std::to_string(count) + ")" : "");
  return text;
}

bool is_score(const CheckReport& report, const CheckRow& row) {
  return &row >= report.rows.data() + report.performed;
}

std::vector<GroupSummary> groups_and_all(const CheckSummary& summary) {
  std::vector<GroupSummary> groups = summary.groups;
  groups.push_back(summary.all);
  groups.back().label = "All";
  return groups;
}

}  // namespace

std::string title_of(Tracker tracker) {
  std::string title(name_of(tracker));
  title.front() += 'A' - 'a';
  return title;
}

Column column_of(MeasureKind kind) {
  static const Column kColumns[kMeasureKindCount] = {
      {"ρ", "Closeness to the annotated beats, 0 to 100, with a Gaussian window of 40 ms."},
      {"F", "The balance of beats found and beats that are right, each within 70 ms; 0 to 1."},
      {"CMLc", "The longest unbroken run of right beats at the annotation's level, as a share of all."},
      {"CMLt", "The share of beats that are right in time and tempo, at the annotation's level."},
      {"AMLc", "As CMLc, but double, half and off-beat also count as right."},
      {"AMLt", "As CMLt, but double, half and off-beat also count as right."},
      {"P-score", "The correlation of the two beat trains, within a fifth of a beat."},
      {"Information gain",
       "How concentrated the timing errors are: 0 if the beats are unrelated, 1 if locked."},
      {"Downbeat F", "F for the first beats of bars."}};
  return kColumns[static_cast<int>(kind)];
}

int decimals_of(MeasureKind kind) { return kind == MeasureKind::kRho ? 1 : 3; }

Table full_check_table(const CheckReport& report, const CheckOptions& options) {
  Table table{"Data-set check, every measure", {{"path"}, {"role"}, {"notes"}, {"beats"}}};
  for (const Tracker tracker : options.trackers) {
    const std::string prefix = std::string(name_of(tracker)) + "_";
    for (const MeasureKind kind : every_measure())
      table.columns.push_back({prefix + std::string(name_of(kind))});
    table.columns.push_back({prefix + "level"});
  }
  for (const char* title : {"naive_rho", "naive_f_measure", "rci", "deviation_seconds", "deviation_share",
                            "faults", "fault_details"})
    table.columns.push_back({title});
  constexpr int kDecimals = 4;
  for (const CheckRow& row : report.rows) {
    auto& cells = table.rows.emplace_back(std::vector<Cell>{{row.id},
                                                            {is_score(report, row) ? "score" : "performance"},
                                                            number(row.note_count, 0),
                                                            number(row.beat_count, 0)});
    for (const TrackerScore& score : row.scores) {
      for (const MeasureKind kind : every_measure())
        cells.push_back(number(value_of(score.measures, kind), kDecimals));
      cells.push_back(level_cell(score.measures));
    }
    for (const double value : {row.naive.rho, row.naive.f_measure, row.difficulty.rci,
                               row.difficulty.deviation_seconds, row.difficulty.deviation_share})
      cells.push_back(number(value, kDecimals));
    std::string details;
    for (const Fault& fault : row.faults) details += (details.empty() ? "" : " ") + fault.message;
    cells.insert(cells.end(), {{fault_kinds(row.faults)}, {details}});
  }
  return table;
}

Table check_table(const CheckReport& report, const CheckOptions& options, MeasureKind kind) {
  const Column measure = column_of(kind);
  Table table{"Data-set check",
              {{"Performance"}, {"Suspect", "What looks wrong in the files. The row opens at the fault."}}};
  for (const Tracker tracker : options.trackers)
    table.columns.insert(table.columns.end(),
                         {{title_of(tracker) + " " + measure.title, measure.help}, kLevelColumn});
  table.columns.insert(table.columns.end(), {kNaiveColumn, kRciColumn, kDeviationColumn});
  for (const CheckRow& row : report.rows) {
    auto& cells =
        table.rows.emplace_back(std::vector<Cell>{{row.name + (is_score(report, row) ? " (score)" : "")},
                                                  {fault_kinds(row.faults), -1.0 * row.faults.size()}});
    for (const TrackerScore& score : row.scores)
      cells.insert(cells.end(), {measure_cell(score.measures, kind), level_cell(score.measures)});
    cells.insert(cells.end(), {measure_cell(row.naive, kind), number(row.difficulty.rci, 2),
                               number(100 * row.difficulty.deviation_share, 1)});
  }
  return table;
}

Table summary_table(const CheckSummary& summary, MeasureKind kind) {
  Table table{column_of(kind).title + " by group, mean and deviation", {{"Group"}, {"Performances"}}};
  for (const TrackerSummary& tracker : summary.all.trackers)
    table.columns.push_back({title_of(tracker.tracker), column_of(kind).help});
  table.columns.insert(table.columns.end(), {kNaiveColumn, kRciColumn, kDeviationColumn});
  for (const GroupSummary& group : groups_and_all(summary)) {
    auto& cells = table.rows.emplace_back(std::vector<Cell>{{group.label}, number(group.rows, 0)});
    for (const TrackerSummary& tracker : group.trackers) {
      cells.push_back(spread_cell(tracker.score, decimals_of(kind)));
      cells.back().best = std::ranges::all_of(group.trackers, [&](const TrackerSummary& other) {
        return tracker.score.mean >= other.score.mean;
      });
    }
    cells.insert(cells.end(), {spread_cell(group.naive, decimals_of(kind)), spread_cell(group.rci, 2),
                               spread_cell(group.deviation_share, 0, 100)});
  }
  return table;
}

Table level_table(const CheckSummary& summary) {
  Table table{"Metrical levels chosen", {{"Tracker"}}};
  for (int level = 1; level < kLevelCount; ++level)
    table.columns.push_back({std::string(name_of(static_cast<Level>(level))), kLevelColumn.help});
  for (const TrackerSummary& tracker : summary.all.trackers) {
    auto& cells = table.rows.emplace_back(std::vector<Cell>{{title_of(tracker.tracker)}});
    for (int level = 1; level < kLevelCount; ++level) cells.push_back(number(tracker.levels[level], 0));
  }
  return table;
}

Table difference_table(const CheckSummary& summary, MeasureKind kind) {
  Table table{"Paired differences in " + column_of(kind).title,
              {{"Group"},
               {"Trackers"},
               {"Mean difference", "In bold where the interval leaves out 0."},
               {"95 % interval", "Of the mean, by Student's t over the performances."}}};
  const int decimals = decimals_of(kind);
  for (const GroupSummary& group : groups_and_all(summary)) {
    for (const PairedDifference& pair : group.differences) {
      Cell mean = number(pair.difference.mean, decimals);
      mean.best = pair.low > 0 || pair.high < 0;
      table.rows.push_back({{group.label},
                            {title_of(pair.first) + " − " + title_of(pair.second)},
                            mean,
                            interval(pair.low, pair.high, decimals)});
    }
  }
  return table;
}

Table measures_table(const std::vector<std::pair<std::string, Measures>>& estimates) {
  Table table{"Against the annotation", {{"Beats"}}};
  for (const MeasureKind kind : every_measure()) table.columns.push_back(column_of(kind));
  table.columns.push_back(kLevelColumn);
  for (const auto& [name, measures] : estimates) {
    auto& cells = table.rows.emplace_back(std::vector<Cell>{{name}});
    for (const MeasureKind kind : every_measure()) cells.push_back(measure_cell(measures, kind));
    cells.push_back(level_cell(measures));
  }
  return table;
}

}  // namespace agogic
