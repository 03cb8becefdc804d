#include "core/pipeline/piece_tables.hpp"

#include <algorithm>
#include <span>

namespace agogic {
namespace {

constexpr int kBitsDecimals = 2;
const Column kCrossEntropy{
    "Cross entropy",
    "The bits needed to describe a phrase of a performance that the model has not seen. Lower is better."};
const Column kKl{"KL divergence",
                 "The cross entropy less the test performances' own entropy: the bits that the model wastes. "
                 "Lower is better."};
const Column kInterval{"95 % interval", "From resampling the performances."};

Cell bits(double value) { return number(value, kBitsDecimals); }

/// A row for each model. In each of the `ranked` columns the lowest value is marked.
template <typename Cells>
Table model_table(std::string title, std::span<const ModelScore> scores, std::vector<Column> columns,
                  std::initializer_list<int> ranked, Cells cells) {
  std::string models;
  for (const ModelScore& score : scores)
    models += (models.empty() ? "" : "\n") + score.name.short_name + ": " + score.name.explanation;
  columns.insert(columns.begin(), {"Model", models});
  Table table{std::move(title), std::move(columns)};
  for (const ModelScore& score : scores) {
    std::vector<Cell>& row = table.rows.emplace_back(cells(score));
    row.insert(row.begin(), {score.name.long_name + " (" + score.name.short_name + ")"});
  }
  if (scores.empty()) return table;
  for (const int column : ranked) {
    const auto value = [&](const std::vector<Cell>& row) { return row[column].value; };
    const double lowest = value(*std::ranges::min_element(table.rows, {}, value));
    const bool all_tie =
        std::ranges::all_of(table.rows, [&](const auto& row) { return value(row) - lowest < 1e-9; });
    for (auto& row : table.rows) row[column].best = !all_tie && value(row) == lowest;
  }
  return table;
}

}  // namespace

Table grid_table(const BeatGrid& grid) {
  Table table{"Beat grid", {{"bar"}, {"beat"}}};
  for (const GridRow& row : grid.rows) table.columns.push_back({row.name});
  for (std::size_t column = 0; column < grid.columns.size(); ++column) {
    auto& cells = table.rows.emplace_back(
        std::vector{number(grid.columns[column].bar, 0), number(grid.columns[column].beat, 0)});
    for (const GridRow& row : grid.rows) cells.push_back(number(row.seconds[column], 4, ""));
  }
  return table;
}

Table label_table(const BeatGrid& grid, const Timing& timing) {
  Table table{"Cluster of each phrase", {{"Performance"}}};
  for (std::size_t phrase = 1; phrase <= timing.phrases.size(); ++phrase)
    table.columns.push_back({"Phrase " + std::to_string(phrase)});
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    auto& cells = table.rows.emplace_back(std::vector<Cell>{{grid.rows[row].name}});
    for (const int label : timing.labels[row])
      cells.push_back(number(label == kNoCluster ? kMissing : label + 1, 0, ""));
  }
  return table;
}

Table centroid_table(const Timing& timing) {
  Table table{"Tempo shape of each cluster", {{"Cluster"}, {"Phrases"}}};
  for (int beat = 1; beat <= timing.phrase_beats; ++beat)
    table.columns.push_back({"Beat " + std::to_string(beat)});
  for (const Cluster& cluster : timing.clusters) {
    auto& cells =
        table.rows.emplace_back(std::vector{number(table.rows.size() + 1, 0), number(cluster.phrases, 0)});
    for (const double tempo : cluster.centroid) cells.push_back(number(tempo, 3));
  }
  return table;
}

Table headline_table(const Comparison& comparison) {
  const auto scores =
      std::span(comparison.scores).first(std::min<std::size_t>(comparison.scores.size(), kPaperModels));
  return model_table("Model scores (bits)", scores, {kCrossEntropy, kKl}, {1, 2},
                     [](const ModelScore& score) {
                       return std::vector{bits(score.cross_entropy.value), bits(score.kl.value)};
                     });
}

Table score_table(const Comparison& comparison) {
  const Column total{"Total probability",
                     "What the model's probabilities add up to. Anything but 1 distorts its scores."};
  return model_table("Trained on 80 % of the performances (bits)", comparison.scores,
                     {kCrossEntropy, kInterval, kKl, kInterval, total}, {1, 3}, [](const ModelScore& score) {
                       const auto& [entropy, kl] = std::tie(score.cross_entropy, score.kl);
                       return std::vector{bits(entropy.value),
                                          interval(entropy.low, entropy.high, kBitsDecimals), bits(kl.value),
                                          interval(kl.low, kl.high, kBitsDecimals),
                                          number(score.total_probability, 3)};
                     });
}

Table gap_table(const Comparison& comparison) {
  std::vector<Column> columns;
  columns.reserve(comparison.scores.size());
  for (const ModelScore& score : comparison.scores)
    columns.push_back({"less " + score.name.short_name,
                       "With its 95 % interval. In bold where the row's model is surely the better."});
  return model_table(
      "Differences in cross entropy (bits)", comparison.scores, columns, {}, [](const ModelScore& score) {
        std::vector<Cell> cells;
        for (const auto& [value, low, high] : score.differences) {
          const std::string bounds = is_missing(low) ? "" : " " + interval(low, high, kBitsDecimals).text;
          cells.push_back({value == 0 ? "" : bits(value).text + bounds, value, high < 0});
        }
        return cells;
      });
}

Table one_performance_table(const Comparison& comparison) {
  return model_table("Trained on one performance (bits)", comparison.scores, {kCrossEntropy, kKl}, {1, 2},
                     [](const ModelScore& score) {
                       return std::vector{bits(score.cross_entropy_from_one), bits(score.kl_from_one)};
                     });
}

Table complexity_table(const Comparison& comparison) {
  return model_table(
      "Complexity", comparison.scores,
      {{"Parameters", "Counted as the paper does."},
       {"Free", "The parameters that AIC and BIC count."},
       {"AIC",
        "Akaike's criterion: the fit to all the performances, with a penalty for each parameter. Lower is "
        "better."},
       {"BIC", "The Bayesian criterion: as AIC, with a penalty that grows with the data. Lower is better."}},
      {3, 4}, [](const ModelScore& score) {
        return std::vector{number(score.parameters, 0), number(score.free_parameters, 0),
                           number(score.aic, 0), number(score.bic, 0)};
      });
}

Table smoothness_table(const LearningCurves& curves) {
  const std::string help =
      "The share of the curve's points at which it changes direction. Lower is smoother.";
  Table table{"How often the curves turn", {{"Model"}, {kCrossEntropy.title, help}, {kKl.title, help}}};
  for (const LearningCurve& curve : curves.curves)
    table.rows.push_back(
        {{curve.name.long_name}, number(curve.cross_entropy_turns, 2), number(curve.kl_turns, 2)});
  return table;
}

}  // namespace agogic
