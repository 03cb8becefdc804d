#include "app/ui/screen_canvas.hpp"

#include <algorithm>
#include <cmath>

#include "app/ui/note_renderer.hpp"
#include "app/ui/style.hpp"

namespace agogic::app::ui {
namespace {

/// Dimmed along with the controls, where those are.
ImU32 ink(Colour colour) { return packed(colour.faded(ImGui::GetStyle().Alpha)); }

ImVec2 vec(Point point) { return {point.x, point.y}; }

/// Edges on whole device pixels stay sharp at any pixel ratio.
ImVec2 snapped(float x, float y) {
  const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
  return {std::round(x * scale.x) / scale.x, std::round(y * scale.y) / scale.y};
}

}  // namespace

ScreenCanvas::ScreenCanvas()
    : Canvas(ui::theme(), font(Font::kSmall)->FontSize * ImGui::GetIO().FontGlobalScale),
      list_(*ImGui::GetWindowDrawList()) {}

void ScreenCanvas::fill(Box box, Colour colour) {
  list_.AddRectFilled(snapped(box.left, box.top), snapped(box.right, box.bottom), ink(colour));
}

void ScreenCanvas::polyline(std::span<const Point> points, Colour colour, float width) {
  for (const Point& point : points) list_.PathLineTo(vec(point));
  list_.PathStroke(ink(colour), ImDrawFlags_None, width);
}

void ScreenCanvas::band(std::span<const Point> upper, std::span<const Point> lower, Colour colour) {
  // Smoothed edges would show as seams between the quadrilaterals.
  const ImDrawListFlags flags = std::exchange(list_.Flags, list_.Flags & ~ImDrawListFlags_AntiAliasedFill);
  for (std::size_t i = 1; i < upper.size(); ++i)
    list_.AddQuadFilled(vec(upper[i - 1]), vec(upper[i]), vec(lower[i]), vec(lower[i - 1]), ink(colour));
  list_.Flags = flags;
}

void ScreenCanvas::dot(Point centre, float radius, Colour colour) {
  list_.AddCircleFilled(vec(centre), radius, ink(colour));
}

void ScreenCanvas::text(Point at, std::string_view text, TextStyle style) {
  if (text.empty()) return;
  const float shift = text_width(text) * static_cast<int>(style.align) / 2;
  // ImGui culls glyphs against the clip box before they can be moved, so they start well inside the page.
  const ImVec2 origin =
      style.vertical ? ImVec2(0, 0) : ImVec2(std::floor(at.x - shift), std::floor(at.y - em / 2));
  const ImVec4 clip = list_._CmdHeader.ClipRect;
  const int first = list_.VtxBuffer.Size;
  font(Font::kSmall)
      ->RenderText(&list_, em, origin, ink(style.colour), style.vertical ? ImVec4(0, 0, 1e4, 1e4) : clip,
                   text.data(), text.data() + text.size());
  const ImVec2 target =
      style.vertical ? snapped(at.x - em / 2, at.y + shift) : snapped(at.x - shift, at.y - em / 2);
  for (ImDrawVert& vertex : std::span(list_.VtxBuffer.Data + first, list_.VtxBuffer.end()))
    vertex.pos = target + (style.vertical ? ImVec2(vertex.pos.y, -vertex.pos.x) : vertex.pos - origin);
}

float ScreenCanvas::text_width(std::string_view text) const { return relative_width(text) * em; }

void ScreenCanvas::notes(const std::shared_ptr<const Sequence>& sequence, const Frame& frame, Colour colour) {
  note_renderer::draw(list_, sequence, frame, colour);
}

void ScreenCanvas::push_clip(Box box) {
  list_.PushClipRect({box.left, box.top}, {box.right, box.bottom}, true);
}

void ScreenCanvas::pop_clip() { list_.PopClipRect(); }

}  // namespace agogic::app::ui
