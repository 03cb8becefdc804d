#include "app/figures/timing_figures.hpp"

#include <algorithm>
#include <numeric>

#include "app/draw/plot.hpp"
#include "app/figures/name_axis.hpp"
#include "core/base/statistics.hpp"
#include "core/report/table.hpp"

namespace agogic::app {
namespace {

/// A bar for each row of `counts`, divided among the clusters.
Frame stacked_shares(Canvas& canvas, Box box, const Timing& timing,
                     const std::vector<std::vector<int>>& counts, const std::string& x_label,
                     const std::string& y_label) {
  std::vector<Key> keys;
  keys.reserve(timing.clusters.size());
  for (int cluster = 0; cluster < std::ssize(timing.clusters); ++cluster)
    keys.push_back(
        {(cluster == 0 ? "Cluster " : "") + std::to_string(cluster + 1), colour_of(timing, cluster)});
  legend(canvas, box, keys);
  const Plot plot(canvas, box, {x_label, {0.5, counts.size() + 0.5}, {}, true, false}, {y_label, {0, 100}});
  for (std::size_t bar = 0; bar < counts.size(); ++bar) {
    const double total = std::accumulate(counts[bar].begin(), counts[bar].end(), 0);
    double below = 0;
    for (int cluster = 0; cluster < std::ssize(counts[bar]) && total > 0; ++cluster) {
      const double above = below + 100 * counts[bar][cluster] / total;
      plot.cell({bar + 0.56, bar + 1.44}, {below, above}, colour_of(timing, cluster));
      below = above;
    }
  }
  return plot.frame;
}

template <typename Value>
std::vector<double> along_curve(const Timing& timing, Value value) {
  std::vector<double> values;
  values.reserve(timing.selection.curve.size());
  for (const CountScore& score : timing.selection.curve) values.push_back(std::invoke(value, score));
  return values;
}

std::vector<double> joined(std::vector<double> first, const std::vector<double>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Axis count_axis(const Timing& timing) {
  return {"Number of clusters", {0.5, timing.selection.curve.size() + 0.5}, {}, true, false};
}

/// A tick at every so many downbeats, labelled with the bar.
Axis bar_axis(const BeatGrid& grid, Range columns, float room_em) {
  Axis axis{.label = "Bar", .range = columns, .rules = false};
  const double bars_shown = (grid.columns.back().bar + 1) * columns.span() / grid.columns.size();
  int step = 1;
  while (bars_shown / step > room_em / 3) step *= 2;
  for (std::size_t column = 0; column < grid.columns.size(); ++column)
    if (const auto [bar, beat] = grid.columns[column]; beat == 1 && (bar - 1) % step == 0)
      axis.ticks.push_back({1.0 * column, std::to_string(bar)});
  return axis;
}

}  // namespace

std::string place_of(const GridColumn& column) {
  return "bar " + std::to_string(column.bar) +
         (column.beat == 1 ? "" : ", beat " + std::to_string(column.beat));
}

Figure clusters_by_position(const Timing& timing) {
  return {"Clusters by position",
          "For each phrase, the share of the performances that play it in each cluster.",
          {720, 320},
          [&timing](Canvas& canvas, Box box) {
            return stacked_shares(canvas, box, timing, timing.by_position, "Phrase", "Performances (%)");
          }};
}

Figure cluster_transitions(const Timing& timing) {
  return {"Transitions",
          "After a phrase in each cluster, the share of next phrases that are in each cluster.",
          {560, 320},
          [&timing](Canvas& canvas, Box box) {
            return stacked_shares(canvas, box, timing, timing.transitions, "Cluster of the previous phrase",
                                  "Next phrases (%)");
          }};
}

Figure count_selection(const Timing& timing) {
  return {
      "How many clusters",
      "How well each count predicts performances left out of the fit. The smallest count within a standard "
      "error of the best is chosen.",
      {560, 340},
      [&timing](Canvas& canvas, Box box) {
        const Theme& theme = canvas.theme;
        const auto counts = along_curve(timing, &CountScore::clusters);
        const auto means = along_curve(timing, &CountScore::held_out);
        const auto lows =
            along_curve(timing, [](auto& score) { return score.held_out - score.difference_error; });
        const auto highs =
            along_curve(timing, [](auto& score) { return score.held_out + score.difference_error; });
        legend(canvas, box,
               {{"Held out, ± standard error of the gap to the best", theme.series[0]},
                {"Chosen", theme.doubt.faded(0.4F)}});
        const Plot plot(canvas, box, count_axis(timing),
                        {"Log-likelihood a phrase", range_of(joined(joined(lows, highs), means))});
        plot.shade({timing.selection.chosen - 0.3, timing.selection.chosen + 0.3}, theme.doubt.faded(0.4F));
        plot.series(counts, means, theme.series[0]);
        for (std::size_t i = 0; i < counts.size(); ++i) {
          plot.series(std::array{counts[i], counts[i]}, std::array{lows[i], highs[i]}, theme.series[0]);
          if (!is_missing(means[i])) canvas.dot(plot.frame.pixel(counts[i], means[i]), 3, theme.series[0]);
        }
        return plot.frame;
      }};
}

Figure information_criteria(const Timing& timing) {
  return {"AIC and BIC of the mixture",
          "The fit to all the phrases, less a penalty for each parameter; lower is better. BIC's penalty is "
          "heavier.",
          {560, 340},
          [&timing](Canvas& canvas, Box box) {
            const auto& colours = canvas.theme.series;
            const auto aic = along_curve(timing, &CountScore::aic);
            const auto bic = along_curve(timing, &CountScore::bic);
            legend(canvas, box, {{"AIC", colours[0]}, {"BIC", colours[1]}});
            const Plot plot(canvas, box, count_axis(timing),
                            {.label = "Criterion", .range = range_of(joined(aic, bic)), .margin_em = 4.4F});
            plot.series(along_curve(timing, &CountScore::clusters), aic, colours[0], 2);
            plot.series(along_curve(timing, &CountScore::clusters), bic, colours[1], 2);
            return plot.frame;
          }};
}

Figure similarity_matrix(const BeatGrid& grid, const Similarity& similarity) {
  const float side = std::clamp(15.0F * grid.rows.size(), 360.0F, 2400.0F);
  return {"Which performers are alike",
          "The correlation of each two performances' tempo curves. Similar performances are put next to each "
          "other.",
          {side + 200, side + 80},
          [&grid, &similarity](Canvas& canvas, Box box) {
            const std::vector<int>& order = similarity.order;
            float lowest = 0.9F;
            for (const auto& row : similarity.correlation)
              for (const float value : row) lowest = value < lowest ? value : lowest;
            heat_legend(
                canvas, box, "Correlation " + fixed(lowest, 2),
                "1" + std::string(similarity.near_identical.empty() ? "" : "  ·  framed: nearly identical"));
            const Axis y = name_axis(canvas, box, grid, order);
            box.right = std::min(box.right, box.left + y.margin_em * canvas.em + 1.3F * box.height());
            const Plot plot(canvas, box,
                            {"The same performances, in order", {0.5, order.size() + 0.5}, {}, true, false},
                            y);
            // With more rows than pixels, every so many stand for their neighbours.
            const std::size_t step = 1 + order.size() / 200;
            for (std::size_t i = 0; i < order.size(); i += step)
              for (std::size_t j = 0; j < order.size(); j += step)
                if (const float value = similarity.correlation[order[i]][order[j]]; !is_missing(value))
                  plot.cell({j + 0.5, j + step + 0.5}, {1.0 * i, 1.0 * (i + step)},
                            heat_scale(canvas.theme, (value - lowest) / (1 - lowest)));
            const auto shown = [&](int row) { return 1.0 * (std::ranges::find(order, row) - order.begin()); };
            for (const auto [first, second] :
                 std::span(similarity.near_identical)
                     .first(std::min<std::size_t>(similarity.near_identical.size(), 200))) {
              const Point from = plot.frame.pixel(shown(first) + 0.5, shown(second));
              const Point to = plot.frame.pixel(shown(first) + 1.5, shown(second) + 1);
              canvas.outline({from.x, from.y, to.x, to.y}, canvas.theme.doubt, 2);
            }
            return plot.frame;
          }};
}

Figure overlaid_tempo(const BeatGrid& grid, const TempoCurves& curves, const std::vector<Phrase>& phrases,
                      int picked_row, Range columns) {
  return {"Tempo curves",
          "Every performance's tempo, beat by beat, on the piece's own axis, with their median.",
          {980, 360},
          [=, &grid, &curves](Canvas& canvas, Box box) {
            const Theme& theme = canvas.theme;
            std::vector<Key> keys{{"Median", theme.text},
                                  {"Each performance", theme.muted.faded(0.4F)},
                                  {"Phrase boundary", theme.series[2]}};
            if (picked_row >= 0) keys.insert(keys.begin(), {grid.rows[picked_row].name, theme.series[5]});
            legend(canvas, box, keys);
            std::vector<double> known = curves.median_bpm;
            std::erase_if(known, is_missing);
            const Plot plot(canvas, box, bar_axis(grid, columns, box.width() / canvas.em),
                            {"Tempo (beats/min)", {0, known.empty() ? 1 : 1.45 * quantile(known, 0.98)}});
            const auto middles = counting(grid.columns.size(), 0.5);
            // Beyond a hundred or so, more curves only darken the same band.
            for (std::size_t row = 0; row < curves.bpm.size(); row += 1 + curves.bpm.size() / 100)
              plot.series(middles, curves.bpm[row], theme.muted.faded(curves.bpm.size() > 25 ? 0.14F : 0.25F),
                          1);
            for (const Phrase& phrase : phrases) plot.vertical(phrase.first, theme.series[2].faded(0.8F));
            if (!phrases.empty()) plot.vertical(phrases.back().last, theme.series[2].faded(0.8F));
            plot.series(middles, curves.median_bpm, theme.text, 1.8F);
            if (picked_row >= 0) plot.series(middles, curves.bpm[picked_row], theme.series[5]);
            return plot.frame;
          }};
}

}  // namespace agogic::app
