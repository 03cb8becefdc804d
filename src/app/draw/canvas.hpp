// What a figure is drawn on. The screen and SVG export are its two implementations.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "app/draw/theme.hpp"
#include "core/base/music.hpp"

namespace agogic::app {

struct Point {
  float x = 0;
  float y = 0;
};

/// In CSS pixels; y grows downwards.
struct Box {
  float left = 0, top = 0, right = 0, bottom = 0;

  [[nodiscard]] float width() const { return right - left; }
  [[nodiscard]] float height() const { return bottom - top; }
  [[nodiscard]] Point centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
  [[nodiscard]] bool contains(Point at) const {
    return at.x >= left && at.x < right && at.y >= top && at.y < bottom;
  }
  /// Each removes a strip from this box and returns it.
  Box cut_top(float size) { return {left, (top += size) - size, right, top}; }
  Box cut_bottom(float size) { return {left, bottom -= size, right, bottom + size}; }
  Box cut_right(float size) { return {right -= size, top, right + size, bottom}; }

  bool operator==(const Box&) const = default;
};

/// The values at an axis's left or bottom end, and at its other end.
struct Range {
  double from = 0;
  double to = 1;

  [[nodiscard]] double span() const { return to - from; }
  [[nodiscard]] double centre() const { return (from + to) / 2; }
  [[nodiscard]] bool contains(double value) const { return value >= from && value <= to; }
};

/// A box with the data values at its edges.
struct Frame {
  Box box;
  Range x, y;

  [[nodiscard]] float x_pixel(double value) const {
    return box.left + (value - x.from) / x.span() * box.width();
  }
  [[nodiscard]] float y_pixel(double value) const {
    return box.bottom - (value - y.from) / y.span() * box.height();
  }
  [[nodiscard]] Point pixel(double x_value, double y_value) const {
    return {x_pixel(x_value), y_pixel(y_value)};
  }
  [[nodiscard]] double x_value(float pixel) const {
    return x.from + (pixel - box.left) / box.width() * x.span();
  }
  [[nodiscard]] double y_value(float pixel) const {
    return y.from + (box.bottom - pixel) / box.height() * y.span();
  }
};

enum class Align { kLeft, kCentre, kRight };

struct TextStyle {
  Colour colour;
  Align align = Align::kLeft;
  bool vertical = false;  ///< Reads upwards.
};

class Canvas {
 public:
  Canvas(const Theme& colours, float text_size) : theme(colours), em(text_size) {}
  virtual ~Canvas() = default;

  virtual void fill(Box box, Colour colour) = 0;
  virtual void polyline(std::span<const Point> points, Colour colour, float width) = 0;
  /// Fills between two lines with the same number of points.
  virtual void band(std::span<const Point> upper, std::span<const Point> lower, Colour colour) = 0;
  virtual void dot(Point centre, float radius, Colour colour) = 0;
  /// `at` is level with the middle of the line of text.
  virtual void text(Point at, std::string_view text, TextStyle style) = 0;
  [[nodiscard]] virtual float text_width(std::string_view text) const = 0;
  /// A piano roll: seconds along x and MIDI pitch along y, louder notes darker.
  virtual void notes(const std::shared_ptr<const Sequence>& sequence, const Frame& frame, Colour colour) = 0;
  virtual void push_clip(Box box) = 0;
  virtual void pop_clip() = 0;

  void line(Point from, Point to, Colour colour, float width = 1);
  void outline(Box box, Colour colour, float width = 1);
  /// `text`, cut short with an ellipsis if it is wider than `width`.
  [[nodiscard]] std::string fitted(std::string text, float width) const;

  const Theme& theme;
  const float em;  ///< The height of a line of text.
};

/// In a piano roll the loudest note is opaque.
inline float opacity_of(const Note& note) { return 0.35F + 0.65F * note.velocity / 127; }

/// Short notes are drawn at least this wide, in pixels.
inline constexpr float kNarrowestNote = 2.5F;

}  // namespace agogic::app
