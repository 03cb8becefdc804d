#include "app/draw/plot.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/report/table.hpp"

namespace agogic::app {
namespace {

/// Multiples of 1, 2 or 5 times a power of ten, at most about `most` of them.
std::vector<Tick> round_ticks(const Axis& axis, float most) {
  const auto [low, high] = std::minmax(axis.range.from, axis.range.to);
  const double rough = (high - low) / std::max(most, 2.0F);
  if (!(rough > 0) || !std::isfinite(rough)) return {};
  const double power = std::pow(10.0, std::floor(std::log10(rough)));
  double step = power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
  if (axis.whole_numbers) step = std::max(step, 1.0);
  const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 1e-9)));
  std::vector<Tick> ticks;
  for (auto index = std::llround(std::ceil(low / step)); index * step <= high + step * 1e-9; ++index)
    ticks.push_back({index * step, fixed(index * step, decimals)});
  return ticks;
}

void draw_x_axis(Canvas& canvas, const Frame& frame, const Axis& axis) {
  const Theme& theme = canvas.theme;
  const Box& box = frame.box;
  float free_from = -1e9F;
  for (const Tick& tick :
       axis.ticks.empty() ? round_ticks(axis, box.width() / (3 * canvas.em)) : axis.ticks) {
    const float x = frame.x_pixel(tick.value);
    const float half = canvas.text_width(tick.label) / 2;
    if (x < box.left - 0.5F || x > box.right + 0.5F || x - half < free_from) continue;
    free_from = x + half + canvas.em / 3;
    if (axis.rules) canvas.fill({x - 0.5F, box.top, x + 0.5F, box.bottom}, theme.rule);
    if (axis.hidden) continue;
    canvas.fill({x - 0.5F, box.bottom, x + 0.5F, box.bottom + 3}, theme.muted);
    canvas.text({x, box.bottom + 0.7F * canvas.em}, tick.label, {theme.muted, Align::kCentre});
  }
  canvas.fill({box.left, box.bottom, box.right, box.bottom + 1}, axis.hidden ? theme.border : theme.muted);
  if (!axis.hidden)
    canvas.text({box.centre().x, box.bottom + 1.65F * canvas.em}, axis.label, {theme.text, Align::kCentre});
}

void draw_y_axis(Canvas& canvas, const Frame& frame, const Axis& axis, float left) {
  const Theme& theme = canvas.theme;
  const Box& box = frame.box;
  const float room = box.left - left - (axis.label.empty() ? 0.3F : 1.3F) * canvas.em;
  float last = -1e9F;
  for (const Tick& tick :
       axis.ticks.empty() ? round_ticks(axis, box.height() / (1.3F * canvas.em)) : axis.ticks) {
    const float y = frame.y_pixel(tick.value);
    if (y < box.top - 0.5F || y > box.bottom + 0.5F || std::abs(y - last) < 0.72F * canvas.em) continue;
    last = y;
    if (axis.rules) canvas.fill({box.left, y - 0.5F, box.right, y + 0.5F}, theme.rule);
    if (axis.hidden) continue;
    canvas.text({box.left - 0.3F * canvas.em, y}, canvas.fitted(tick.label, room),
                {theme.muted, Align::kRight});
  }
  canvas.text({left + canvas.em / 2, box.centre().y}, axis.label, {theme.text, Align::kCentre, true});
}

}  // namespace

Range range_of(std::span<const double> values, double padding) {
  Range range{INFINITY, -INFINITY};
  for (const double value : values)
    if (std::isfinite(value)) range = {std::min(range.from, value), std::max(range.to, value)};
  if (range.from > range.to) return {};
  const double pad = range.span() > 1e-9 ? padding * range.span() : std::max(0.1 * std::abs(range.to), 0.1);
  return {range.from - pad, range.to + pad};
}

Plot::Plot(Canvas& canvas, Box box, const Axis& x, const Axis& y)
    : frame{box, x.range, y.range}, canvas_(canvas) {
  frame.box.left += (y.margin_em > 0 ? y.margin_em : 3.4F) * canvas.em;
  frame.box.right = std::max(frame.box.right - 0.6F * canvas.em, frame.box.left + 1);
  frame.box.top += 0.35F * canvas.em;
  frame.box.bottom = std::max(frame.box.bottom - (x.hidden ? 1 : 2.2F * canvas.em), frame.box.top + 1);
  draw_y_axis(canvas, frame, y, box.left);
  draw_x_axis(canvas, frame, x);
  canvas.push_clip(frame.box);
}

void Plot::series(std::span<const double> xs, std::span<const double> ys, Colour colour, float width) const {
  std::vector<Point> run;
  const auto flush = [&] {
    if (run.size() == 1) canvas_.dot(run.front(), width, colour);
    if (run.size() > 1) canvas_.polyline(run, colour, width);
    run.clear();
  };
  for (std::size_t i = 0; i < xs.size(); ++i) {
    const bool before_view = i + 1 < xs.size() && xs[i + 1] < frame.x.from;
    const bool after_view = i > 0 && xs[i - 1] > frame.x.to;
    if (before_view || after_view || !std::isfinite(xs[i] + ys[i])) {
      flush();
    } else {
      const Point point = frame.pixel(xs[i], ys[i]);
      // In a long series most points are within a pixel of the last that was kept.
      const bool hidden = !run.empty() && i + 1 < xs.size() && std::abs(point.x - run.back().x) < 1 &&
                          std::abs(point.y - run.back().y) < 1;
      if (!hidden) run.push_back(point);
    }
  }
  flush();
}

void Plot::band(std::span<const double> xs, std::span<const double> lows, std::span<const double> highs,
                Colour colour) const {
  std::vector<Point> upper;
  std::vector<Point> lower;
  for (std::size_t i = 0; i < xs.size(); ++i) {
    if (!std::isfinite(xs[i] + lows[i] + highs[i])) continue;
    upper.push_back(frame.pixel(xs[i], highs[i]));
    lower.push_back(frame.pixel(xs[i], lows[i]));
  }
  if (upper.size() > 1) canvas_.band(upper, lower, colour);
}

void Plot::cell(Range x, Range y, Colour colour) const {
  const float left = std::max(frame.x_pixel(x.from), frame.box.left - 1);
  const float right = std::min(frame.x_pixel(x.to), frame.box.right + 1);
  const auto [top, bottom] = std::minmax({frame.y_pixel(y.from), frame.y_pixel(y.to)});
  if (left < right) canvas_.fill({left, top, right, bottom}, colour);
}

void Plot::shade(Range x, Colour colour) const { cell(x, frame.y, colour); }

void Plot::vertical(double x, Colour colour, float width) const {
  if (!frame.x.contains(x)) return;
  const float pixel = frame.x_pixel(x);
  canvas_.fill({pixel - width / 2, frame.box.top, pixel + width / 2, frame.box.bottom}, colour);
}

void mark(Canvas& canvas, Point at, Mark shape, Colour colour) {
  const float size = (shape == Mark::kSquare ? 0.3F : 0.22F) * canvas.em;
  const Box box{at.x - size, at.y - size, at.x + size, at.y + size};
  if (shape == Mark::kSquare) {
    canvas.fill(box, colour);
  } else if (shape == Mark::kCross) {
    canvas.line({box.left, box.top}, {box.right, box.bottom}, colour, 1.6F);
    canvas.line({box.left, box.bottom}, {box.right, box.top}, colour, 1.6F);
  } else {
    canvas.dot(at, size + 0.5F, colour);
    canvas.dot(at, size - 1, canvas.theme.panel);
  }
}

void legend(Canvas& canvas, Box& box, const std::vector<Key>& keys) {
  const float em = canvas.em;
  Box line = box.cut_top(1.15F * em);
  for (const Key& key : keys) {
    const float width = canvas.text_width(key.label) + 0.9F * em;
    if (line.left + width > line.right && line.left > box.left) line = box.cut_top(1.15F * em);
    const float y = line.centre().y;
    mark(canvas, {line.left + 0.3F * em, y + 0.03F * em}, key.shape, key.colour);
    canvas.text({line.left + 0.85F * em, y}, key.label, {canvas.theme.text});
    line.left += width + 0.8F * em;
  }
}

void heat_legend(Canvas& canvas, Box& box, const std::string& low, const std::string& high) {
  constexpr int kSteps = 24;
  const Box line = box.cut_top(1.15F * canvas.em);
  const float y = line.centre().y;
  const float step = canvas.em / 5;
  canvas.text({line.left, y}, low, {canvas.theme.text});
  const float left = line.left + canvas.text_width(low) + 2 * step;
  const Box bar{left, y - 1.5F * step, left + kSteps * step, y + 1.5F * step};
  for (int i = 0; i < kSteps; ++i)
    canvas.fill({left + i * step, bar.top, bar.right, bar.bottom},
                heat_scale(canvas.theme, i / (kSteps - 1.0F)));
  canvas.outline(bar, canvas.theme.border);
  canvas.text({bar.right + 2 * step, y}, high, {canvas.theme.text});
}

std::vector<double> counting(std::size_t count, double first) {
  std::vector<double> values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

}  // namespace agogic::app
