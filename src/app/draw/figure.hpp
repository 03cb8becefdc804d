#pragma once

#include <functional>

#include "app/draw/canvas.hpp"

namespace agogic::app {

/// A figure that can be drawn on the screen or exported.
struct Figure {
  std::string title;
  std::string explanation;  ///< One line: shown on hover, and read out in place of the picture.
  Point print_size{720, 400};
  /// Returns the frame of its main plot, by which a view turns the pointer into data.
  std::function<Frame(Canvas&, Box)> draw;
};

/// The width of a text in lines of text. Exports lay themselves out with the screen's font.
using TextMeasure = std::function<float(std::string_view)>;

/// A whole SVG document, dark on white.
std::string to_svg(const Figure& figure, const TextMeasure& measure);

}  // namespace agogic::app
