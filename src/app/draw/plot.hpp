// Axes and series, shared by every figure.
#pragma once

#include <functional>
#include <vector>

#include "app/draw/canvas.hpp"

namespace agogic::app {

struct Tick {
  double value = 0;
  std::string label;
};

struct Axis {
  std::string label;  ///< With the unit.
  Range range;
  std::vector<Tick>
      ticks;  ///< Round numbers are used if this is empty. Labels that would collide are left out.
  bool whole_numbers = false;
  bool rules = true;    ///< Faint lines across the plot at each tick.
  bool hidden = false;  ///< No labels, for a plot that shares its neighbour's axis.
  float margin_em = 0;  ///< The room beside a y axis, if not the usual.
};

/// The smallest range that holds every value that is not missing, widened by `padding` of its span.
Range range_of(std::span<const double> values, double padding = 0.06);

/// Draws the axes, and then clips to the area inside them for as long as it lives.
class Plot {
 public:
  Plot(Canvas& canvas, Box box, const Axis& x, const Axis& y);
  ~Plot() { canvas_.pop_clip(); }
  Plot(const Plot&) = delete;
  Plot& operator=(const Plot&) = delete;

  /// A missing value leaves a gap.
  void series(std::span<const double> xs, std::span<const double> ys, Colour colour,
              float width = 1.5F) const;
  void band(std::span<const double> xs, std::span<const double> lows, std::span<const double> highs,
            Colour colour) const;
  void cell(Range x, Range y, Colour colour) const;
  /// Over the plot's whole height.
  void shade(Range x, Colour colour) const;
  void vertical(double x, Colour colour, float width = 1) const;

  Frame frame;

 private:
  Canvas& canvas_;
};

enum class Mark { kSquare, kCross, kRing };

void mark(Canvas& canvas, Point at, Mark shape, Colour colour);

struct Key {
  std::string label;
  Colour colour;
  Mark shape = Mark::kSquare;
};

/// Draws keys along the top of `box`, on as many lines as they need, and removes those lines from it.
void legend(Canvas& canvas, Box& box, const std::vector<Key>& keys);

/// Draws the heat scale with its two end labels at the top of `box`, and removes that line from it.
void heat_legend(Canvas& canvas, Box& box, const std::string& low, const std::string& high);

/// first, first + 1, ...
std::vector<double> counting(std::size_t count, double first = 0);

}  // namespace agogic::app
