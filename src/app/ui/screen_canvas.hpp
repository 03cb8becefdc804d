#pragma once

#include <imgui.h>

#include "app/draw/canvas.hpp"

namespace agogic::app::ui {

/// Draws into the current ImGui window.
class ScreenCanvas final : public Canvas {
 public:
  ScreenCanvas();

  void fill(Box box, Colour colour) override;
  void polyline(std::span<const Point> points, Colour colour, float width) override;
  void band(std::span<const Point> upper, std::span<const Point> lower, Colour colour) override;
  void dot(Point centre, float radius, Colour colour) override;
  void text(Point at, std::string_view text, TextStyle style) override;
  [[nodiscard]] float text_width(std::string_view text) const override;
  void notes(const std::shared_ptr<const Sequence>& sequence, const Frame& frame, Colour colour) override;
  void push_clip(Box box) override;
  void pop_clip() override;

 private:
  ImDrawList& list_;
};

}  // namespace agogic::app::ui
