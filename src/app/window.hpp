// The GLFW window on the page's canvas, and ImGui's frames in it.
#pragma once

#include <functional>
#include <string>

#include "app/ui/style.hpp"

namespace agogic::app::window {

void open();

/// After the browser has restored a lost WebGL context.
void restore_graphics();

/// Calls `draw` inside an ImGui frame of this size in CSS pixels, and renders it.
void frame(float width, float height, const ui::Look& look, const std::function<void()>& draw);

/// Whether ImGui has input that it has not yet handled; it takes one press or release a frame.
bool has_input();

/// The CSS name of the pointer that the last frame asked for.
std::string cursor();

}  // namespace agogic::app::window
