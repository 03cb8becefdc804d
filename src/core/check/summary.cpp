#include "core/check/summary.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <map>
#include <utility>

#include <boost/math/distributions/students_t.hpp>

#include "core/base/statistics.hpp"

namespace agogic {
namespace {

using Rows = std::vector<const CheckRow*>;

constexpr std::array<std::pair<std::string_view, double Measures::*>, kMeasureKindCount> kKinds{{
    {"rho", &Measures::rho},
    {"f_measure", &Measures::f_measure},
    {"cmlc", &Measures::cmlc},
    {"cmlt", &Measures::cmlt},
    {"amlc", &Measures::amlc},
    {"amlt", &Measures::amlt},
    {"p_score", &Measures::p_score},
    {"information_gain", &Measures::information_gain},
    {"downbeat_f", &Measures::downbeat_f},
}};

template <typename Value>
Spread spread_of(const Rows& rows, Value value) {
  std::vector<double> values;
  for (const CheckRow* row : rows)
    if (const double own = value(*row); !is_missing(own)) values.push_back(own);
  return {static_cast<int>(values.size()), mean(values), standard_deviation(values)};
}

/// Undefined where the row lacks the tracker.
Measures measures_of(const CheckRow& row, Tracker tracker) {
  const auto score = std::ranges::find(row.scores, tracker, &TrackerScore::tracker);
  return score == row.scores.end() ? Measures{} : score->measures;
}

PairedDifference paired_difference(const Rows& rows, Tracker first, Tracker second, MeasureKind kind) {
  PairedDifference paired{first, second, spread_of(rows, [&](const CheckRow& row) {
                            return value_of(measures_of(row, first), kind) -
                                   value_of(measures_of(row, second), kind);
                          })};
  const auto [count, centre, deviation] = paired.difference;
  if (count < 2) return paired;
  namespace policies = boost::math::policies;
  const boost::math::students_t_distribution<double, policies::policy<policies::promote_double<false>>> t(
      count - 1);
  const double reach = boost::math::quantile(t, 0.975) * deviation / std::sqrt(count);
  paired.low = centre - reach;
  paired.high = centre + reach;
  return paired;
}

GroupSummary summarise_group(std::string label, const Rows& rows, const std::vector<Tracker>& trackers,
                             MeasureKind kind) {
  GroupSummary group{
      .label = std::move(label),
      .rows = static_cast<int>(rows.size()),
      .naive = spread_of(rows, [&](const CheckRow& row) { return value_of(row.naive, kind); }),
      .rci = spread_of(rows, [](const CheckRow& row) { return row.difficulty.rci; }),
      .deviation_share = spread_of(rows, [](const CheckRow& row) { return row.difficulty.deviation_share; })};
  for (auto tracker = trackers.begin(); tracker != trackers.end(); ++tracker) {
    TrackerSummary summary{*tracker, spread_of(rows, [&](const CheckRow& row) {
                             return value_of(measures_of(row, *tracker), kind);
                           })};
    for (const CheckRow* row : rows) ++summary.levels[std::to_underlying(measures_of(*row, *tracker).level)];
    group.trackers.push_back(summary);
    for (auto other = tracker + 1; other != trackers.end(); ++other)
      group.differences.push_back(paired_difference(rows, *tracker, *other, kind));
  }
  return group;
}

}  // namespace

std::string_view name_of(MeasureKind kind) { return kKinds[std::to_underlying(kind)].first; }

double value_of(const Measures& measures, MeasureKind kind) {
  return measures.*kKinds[std::to_underlying(kind)].second;
}

CheckSummary summarise_check(std::span<const CheckRow> rows, std::span<const std::string> labels,
                             MeasureKind kind) {
  assert(labels.empty() || labels.size() == rows.size());
  Rows all;
  std::map<std::string, Rows> groups;
  std::vector<Tracker> trackers;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    all.push_back(&rows[i]);
    if (!labels.empty() && !labels[i].empty()) groups[labels[i]].push_back(&rows[i]);
    for (const TrackerScore& score : rows[i].scores)
      if (std::ranges::find(trackers, score.tracker) == trackers.end()) trackers.push_back(score.tracker);
  }
  CheckSummary summary{.all = summarise_group("All", all, trackers, kind)};
  for (const auto& [label, members] : groups)
    summary.groups.push_back(summarise_group(label, members, trackers, kind));
  return summary;
}

}  // namespace agogic
