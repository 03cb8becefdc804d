// The Tempo Variegation Map, with each cluster's tempo shape as its legend.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/draw/plot.hpp"
#include "app/figures/name_axis.hpp"
#include "app/figures/timing_figures.hpp"
#include "core/report/table.hpp"

namespace agogic::app {
namespace {

std::string tempo_unit(Normalisation normalisation) {
  static constexpr const char* kUnits[] = {"Tempo ÷ phrase mean", "Log tempo, centred", "Tempo (z-score)",
                                           "Tempo (beats/s)"};
  return kUnits[static_cast<int>(normalisation)];
}

std::vector<double> shifted(const Cluster& cluster, double spreads) {
  std::vector<double> values = cluster.centroid;
  for (std::size_t beat = 0; beat < values.size(); ++beat) values[beat] += spreads * cluster.spread[beat];
  return values;
}

/// Holds every centroid, so that all the shapes share a scale.
Range shape_range(const Timing& timing, std::vector<double> also = {}) {
  for (const Cluster& cluster : timing.clusters)
    also.insert(also.end(), cluster.centroid.begin(), cluster.centroid.end());
  return range_of(also, 0.14);
}

/// The phrase's own tempo and a value to either side, which give even a small plot a scale.
std::vector<Tick> tempo_ticks(Range range, Normalisation normalisation) {
  const double own = normalisation == Normalisation::mean   ? 1
                     : normalisation == Normalisation::none ? std::round(10 * range.centre()) / 10
                                                            : 0;
  const int decimals = range.span() < 0.35 ? 2 : 1;
  const double unit = std::pow(10.0, -decimals);
  const double below = own - unit * std::floor(0.85 * (own - range.from) / unit);
  const double above = own + unit * std::floor(0.85 * (range.to - own) / unit);
  return {{below, fixed(below, decimals)}, {own, fixed(own, decimals)}, {above, fixed(above, decimals)}};
}

void draw_shape(const Plot& plot, const Theme& theme, const Timing& timing, int index) {
  const Cluster& cluster = timing.clusters[index];
  const auto beats = counting(cluster.centroid.size(), 1);
  plot.band(beats, shifted(cluster, -1), shifted(cluster, 1), colour_of(timing, index).faded(0.4F));
  plot.series(beats, cluster.centroid, blend(colour_of(timing, index), theme.text, 0.35F), 2);
}

void draw_legend(Canvas& canvas, Box box, const Timing& timing) {
  const float em = canvas.em;
  const int count = timing.clusters.size();
  const int across = std::clamp(static_cast<int>(std::ceil(count * 3.1F * em / box.height())), 1, 3);
  const int down = (count + across - 1) / across;
  box.bottom = std::min(box.bottom, box.top + (std::max(7 * down, 10) + 2.2F) * em);
  const Box foot = box.cut_bottom(2.2F * em);
  canvas.text({box.left + em / 2, box.centre().y}, tempo_unit(timing.used.normalisation),
              {canvas.theme.text, Align::kCentre, true});
  box.left += em;
  const float margin = 2.1F * em;
  const float width = (box.width() - margin) / across;
  const float height = box.height() / down;
  canvas.text({box.left + margin + across * width / 2, foot.top + 1.65F * em}, "Beat of the phrase",
              {canvas.theme.text, Align::kCentre});
  const Range range = shape_range(timing);
  const double beats = timing.phrase_beats;
  for (int index = 0; index < count; ++index) {
    const int line = index / across;
    const bool first = index % across == 0;
    const bool lowest = index + across >= count;
    const float left = box.left + margin + index % across * width;
    const float top = box.top + line * height;
    const Axis x{.range = {0.7, beats + 1.4F * em * beats / std::max(width - 2 * em, em)},
                 .ticks = {{1, "1"}, {beats, fixed(beats, 0)}},
                 .rules = false,
                 .hidden = !lowest};
    const Axis y{.range = range,
                 .ticks = tempo_ticks(range, timing.used.normalisation),
                 .hidden = !first,
                 .margin_em = first ? margin / em : 0.01F};
    const Plot plot(
        canvas, {first ? box.left : left, top, left + width, top + height + (lowest ? 2.2F * em : 0)}, x, y);
    draw_shape(plot, canvas.theme, timing, index);
    const Box badge = Box(plot.frame.box).cut_right(1.15F * em).cut_top(em);
    canvas.fill(badge, colour_of(timing, index));
    canvas.text(badge.centre(), std::to_string(index + 1),
                {ink_on(colour_of(timing, index)), Align::kCentre});
  }
}

Box box_of(const Frame& frame, int shown_row, int phrase) {
  return {frame.x_pixel(phrase), frame.y_pixel(shown_row), frame.x_pixel(phrase + 1),
          frame.y_pixel(shown_row + 1)};
}

void draw_cell(Canvas& canvas, Box box, const Timing& timing, MapCell cell) {
  const int label = timing.labels[cell.row][cell.phrase];
  if (label == kNoCluster) return;
  const Colour colour = colour_of(timing, label);
  if (box.width() > 6) box.right -= 1;
  if (box.height() > 9) box.bottom -= 1;
  canvas.fill(box, colour);
  if (box.height() >= 0.8F * canvas.em && box.width() >= canvas.em)
    canvas.text(box.centre(), std::to_string(label + 1), {ink_on(colour).faded(0.8F), Align::kCentre});
  if (timing.cells[cell.row][cell.phrase].doubtful)
    canvas.line({box.left, box.bottom}, {box.right, box.top}, ink_on(colour));
}

Frame draw_map(Canvas& canvas, Box box, const BeatGrid& grid, const Timing& timing,
               const std::vector<int>& order) {
  const int phrases = timing.phrases.size();
  const auto any_cell = [&](auto test) {
    return std::ranges::any_of(timing.cells, [&](const auto& row) { return std::ranges::any_of(row, test); });
  };
  Axis x{.label = "Phrase", .range = {0, 1.0 * phrases}, .rules = false};
  if (any_cell([](const PhraseCell& cell) { return cell.tempo.empty(); }))
    x.label += "  ·  blank: not played";
  if (any_cell([](const PhraseCell& cell) { return cell.doubtful; }))
    x.label += "  ·  struck: doubtful beats";
  const int step = box.width() / phrases > 2.2F * canvas.em ? 1 : phrases > 100 ? 10 : 5;
  for (int phrase = step; phrase <= phrases; phrase += step)
    x.ticks.push_back({phrase - 0.5, std::to_string(phrase)});

  const Plot plot(canvas, box, x, name_axis(canvas, box, grid, order));
  for (int shown = 0; shown < std::ssize(order); ++shown)
    for (int phrase = 0; phrase < phrases; ++phrase)
      draw_cell(canvas, box_of(plot.frame, shown, phrase), timing, {order[shown], phrase});
  return plot.frame;
}

}  // namespace

Colour colour_of(const Timing& timing, int cluster) {
  // The darkest ends of the scale are needed only where there are many clusters to tell apart.
  const float inset = timing.clusters.size() < 6 ? 0.14F : 0;
  return cluster_scale(std::lerp(inset, 1 - inset, static_cast<float>(timing.clusters[cluster].colour)));
}

std::vector<int> row_order(const BeatGrid& grid, const Timing& timing, RowOrder by) {
  if (by == RowOrder::kSimilarity) return timing.similarity.order;
  std::vector<int> order(timing.labels.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int row) -> const std::string& { return grid.rows[row].name; });
  return order;
}

Figure variegation_map(const BeatGrid& grid, const Timing& timing, RowOrder by) {
  const float rows = grid.rows.size();
  return {"Tempo Variegation Map",
          "Which timing shape each of " + count_of(grid.rows.size(), "performance") +
              " (rows) takes in each of " + count_of(timing.phrases.size(), "phrase") +
              " (columns). The legend shows the " + count_of(timing.clusters.size(), "shape") +
              ", each with its standard deviation.",
          {980, std::max(420.0F, 70 + 15 * std::min(rows, 300.0F))},
          [=, &grid, &timing](Canvas& canvas, Box box) {
            const float wanted =
                (timing.clusters.size() * 3.1F * canvas.em > box.height() ? 17 : 12.5F) * canvas.em;
            draw_legend(canvas, box.cut_right(std::min(wanted, 0.4F * box.width())), timing);
            box.bottom = std::min(box.bottom, box.top + (2.5F * rows + 2.6F) * canvas.em);
            return draw_map(canvas, box, grid, timing, row_order(grid, timing, by));
          }};
}

Figure phrase_against_cluster(const Timing& timing, MapCell cell) {
  return {"Phrase against its cluster", "", {}, [=, &timing](Canvas& canvas, Box box) {
            const int cluster = timing.labels[cell.row][cell.phrase];
            const std::vector<double>& tempo = timing.cells[cell.row][cell.phrase].tempo;
            legend(canvas, box,
                   {{"This phrase", canvas.theme.text},
                    {"Cluster " + std::to_string(cluster + 1), colour_of(timing, cluster)}});
            const Plot plot(canvas, box, {"Beat of the phrase", {0.7, timing.phrase_beats + 0.3}, {}, true},
                            {tempo_unit(timing.used.normalisation), shape_range(timing, tempo)});
            draw_shape(plot, canvas.theme, timing, cluster);
            plot.series(counting(tempo.size(), 1), tempo, canvas.theme.text);
            return plot.frame;
          }};
}

}  // namespace agogic::app
