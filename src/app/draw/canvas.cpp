#include "app/draw/canvas.hpp"

#include <array>

namespace agogic::app {

void Canvas::line(Point from, Point to, Colour colour, float width) {
  polyline(std::array{from, to}, colour, width);
}

void Canvas::outline(Box box, Colour colour, float width) {
  fill({box.left, box.top, box.right, box.top + width}, colour);
  fill({box.left, box.bottom - width, box.right, box.bottom}, colour);
  fill({box.left, box.top, box.left + width, box.bottom}, colour);
  fill({box.right - width, box.top, box.right, box.bottom}, colour);
}

std::string Canvas::fitted(std::string text, float width) const {
  if (text_width(text) <= width) return text;
  // Names of one collection tend to differ at their ends, so the start is what goes.
  const auto continues_letter = [&] { return !text.empty() && (text.front() & 0xC0) == 0x80; };
  while (!text.empty() && (continues_letter() || text_width("…" + text) > width)) text.erase(0, 1);
  return "…" + text;
}

}  // namespace agogic::app
