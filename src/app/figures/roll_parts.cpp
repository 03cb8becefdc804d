#include "app/figures/roll_parts.hpp"

#include <algorithm>
#include <cmath>

#include "app/figures/beat_figures.hpp"
#include "core/report/table.hpp"

namespace agogic::app {
namespace {

/// Values along it are log2 of seconds.
Axis period_axis(Range log_periods) {
  Axis axis{.label = "Beat period (s)", .range = log_periods, .margin_em = kRollMarginEm};
  for (const double seconds : {0.15, 0.2, 0.3, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0, 5.0})
    axis.ticks.push_back({std::log2(seconds), fixed(seconds, seconds == 0.15 ? 2 : 1)});
  return axis;
}

void period_legend(Canvas& canvas, Box& box, std::vector<Key> keys, const PerformanceStudy& study) {
  if (study.annotated) keys.push_back({"Annotated period", canvas.theme.text});
  legend(canvas, box, keys);
}

void draw_annotated_period(const Plot& plot, const Theme& theme, const PerformanceStudy& study) {
  if (!study.annotated) return;
  std::vector<double> log_periods = study.annotated->bpm;
  for (double& value : log_periods) value = std::log2(60 / value);
  plot.series(interval_middles(study.annotated->beats), log_periods, theme.text, 1);
}

/// Columns that are narrower than a few pixels are pooled by their strongest value, and like cells are
/// joined.
void draw_image(const Plot& plot, const Theme& theme, const TempogramImage& image) {
  constexpr int kShades = 12;
  const double column_seconds = (image.to_seconds - image.from_seconds) / std::max(image.columns, 1);
  const double row_octaves = (image.highest_log_period - image.lowest_log_period) / std::max(image.rows, 1);
  const auto column_at = [&](double seconds) {
    return static_cast<int>(
        std::clamp<double>((seconds - image.from_seconds) / column_seconds, 0, image.columns));
  };
  if (image.columns == 0) return;
  const int end = std::min(column_at(plot.frame.x.to) + 1, image.columns);
  const int step =
      1 + (end - column_at(plot.frame.x.from)) * 4 / static_cast<int>(plot.frame.box.width() + 1);
  for (int row = 0; row < image.rows; ++row) {
    const std::uint8_t* strengths = image.strengths.data() + row * image.columns;
    const auto shade_at = [&](int column) {
      const float strength =
          *std::max_element(strengths + column, strengths + std::min(column + step, image.columns)) / 255.0F;
      return std::lround(kShades * strength * strength);
    };
    for (int column = column_at(plot.frame.x.from) / step * step; column < end;) {
      const int first = column;
      const long shade = shade_at(first);
      while (column < end && shade_at(column) == shade) column += step;
      plot.cell(
          {image.from_seconds + first * column_seconds, image.from_seconds + column * column_seconds},
          {image.lowest_log_period + row * row_octaves, image.lowest_log_period + (row + 1) * row_octaves},
          heat_scale(theme, 0.7F * shade / kShades));
    }
  }
}

}  // namespace

Axis time_axis(Range seconds, bool hidden) {
  return {.label = "Time (s)", .range = seconds, .rules = false, .hidden = hidden};
}

Axis pitch_axis(const Sequence& sequence, Range seconds) {
  Range pitches{54, 72};
  // In steps of half an octave, so that the axis seldom changes while the view moves.
  for (const Note& note : sequence.notes)
    if (note.onset_seconds <= seconds.to && note.onset_seconds + note.length_seconds >= seconds.from)
      pitches = {std::min<double>(pitches.from, note.pitch - note.pitch % 6),
                 std::max<double>(pitches.to, note.pitch - note.pitch % 6 + 6)};
  Axis axis{.label = "Pitch",
            .range = {pitches.from - 1.5, pitches.to + 0.1 * pitches.span()},
            .margin_em = kRollMarginEm};
  for (int octave = 0; octave < 10; ++octave)
    axis.ticks.push_back({12.0 * (octave + 1), "C" + std::to_string(octave)});
  return axis;
}

std::vector<double> interval_middles(const Beats& beats) {
  std::vector<double> middles(beats.size(), kMissing);
  for (std::size_t i = 1; i < beats.size(); ++i)
    middles[i - 1] = (beats[i - 1].seconds + beats[i].seconds) / 2;
  return middles;
}

Frame draw_agents(Canvas& canvas, Box box, Range seconds, const PerformanceStudy& study) {
  const Theme& theme = canvas.theme;
  const AgentsExplanation& agents = *study.agents;
  const Colour winner = colour_of(theme, Tracker::kAgents);
  period_legend(canvas, box,
                {{"The winning agent", winner},
                 {"The longest-lived of " + count_of(agents.agent_count, "agent"), theme.muted.faded(0.45F)}},
                study);
  const Plot plot(canvas, box, time_axis(seconds), period_axis({std::log2(0.15), std::log2(3.0)}));
  for (auto life = agents.lives.rbegin(); life != agents.lives.rend(); ++life) {
    if (life->beats.empty() || life->beats.back().seconds < seconds.from ||
        life->beats.front().seconds > seconds.to)
      continue;
    std::vector<double> times;
    std::vector<double> log_periods;
    for (const AgentBeat& beat : life->beats) {
      times.push_back(beat.seconds);
      log_periods.push_back(std::log2(beat.period_seconds));
    }
    const bool won = life + 1 == agents.lives.rend();
    if (won) draw_annotated_period(plot, theme, study);
    plot.series(times, log_periods, won ? winner : theme.muted.faded(0.45F), won ? 2.5F : 1);
  }
  return plot.frame;
}

Frame draw_tempogram(Canvas& canvas, Box box, Range seconds, const PerformanceStudy& study) {
  const Theme& theme = canvas.theme;
  const auto& [image, path] = *study.kalman;
  const Colour colour = theme.series[5];
  period_legend(canvas, box,
                {{"Tempogram: a strong pulse", heat_scale(theme, 0.7F)},
                 {"Kalman path, ± 2 standard deviations", colour}},
                study);
  const Plot plot(canvas, box, time_axis(seconds),
                  period_axis({image.lowest_log_period, image.highest_log_period}));
  draw_image(plot, theme, image);
  std::vector<double> times, means, lows, highs;
  for (const KalmanPoint& point : path) {
    times.push_back(point.seconds);
    means.push_back(point.log_period);
    lows.push_back(point.log_period - 2 * point.log_period_deviation);
    highs.push_back(point.log_period + 2 * point.log_period_deviation);
  }
  plot.band(times, lows, highs, colour.faded(0.35F));
  draw_annotated_period(plot, theme, study);
  plot.series(times, means, colour, 2);
  return plot.frame;
}

}  // namespace agogic::app
