#include "app/window.hpp"

#include <algorithm>
#include <cmath>

#include <GLFW/glfw3.h>
#include <emscripten.h>
#include <imgui_internal.h>

#include "app/ui/note_renderer.hpp"
#include "app/ui/renderer.hpp"

// Emscripten's GLFW takes Tab, Backspace and the wheel away from the browser. The page needs them for
// its keyboard route and for zoom, so web/surface.js passes the pointer on instead.
// clang-format off
EM_JS(void, release_browser_input, (), {
  removeEventListener("keydown", GLFW.onKeydown, true);
  for (const type of ["wheel", "mousewheel"]) Module["canvas"].removeEventListener(type, GLFW.onMouseWheel, true);
});
// clang-format on

namespace agogic::app::window {
namespace {

GLFWwindow* glfw_window = nullptr;
double last_frame_seconds = 0;

/// A finger has no wheel: dragging it up or down scrolls the nearest panel that can, and presses nothing.
void scroll_by_touch() {
  static ImGuiWindow* scrolled = nullptr;
  const ImGuiIO& io = ImGui::GetIO();
  if (io.MouseSource != ImGuiMouseSource_TouchScreen || !ImGui::IsMouseDragging(0, 10)) {
    scrolled = nullptr;
    return;
  }
  const ImVec2 dragged = ImGui::GetMouseDragDelta();
  if (scrolled == nullptr && std::abs(dragged.y) > 2 * std::abs(dragged.x)) {
    scrolled = ImGui::GetCurrentContext()->HoveredWindow;
    while (scrolled != nullptr && scrolled->ScrollMax.y == 0) scrolled = scrolled->ParentWindow;
    if (scrolled != nullptr && ImGui::GetActiveID() == ImGui::GetWindowScrollbarID(scrolled, ImGuiAxis_Y))
      scrolled = nullptr;
  }
  if (scrolled == nullptr) return;
  ImGui::ClearActiveID();
  ImGui::SetScrollY(scrolled, scrolled->Scroll.y - io.MouseDelta.y);
}

}  // namespace

void open() {
  glfwInit();
  release_browser_input();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_ALPHA_BITS, 0);
  glfw_window = glfwCreateWindow(1, 1, "Agogic", nullptr, nullptr);
  glfwMakeContextCurrent(glfw_window);
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  renderer::start();
  note_renderer::start();
}

void restore_graphics() {
  renderer::start();
  renderer::upload_atlas();
  note_renderer::start();
}

void frame(float width, float height, const ui::Look& look, const std::function<void()>& draw) {
  const int pixels_across = std::lround(width * look.pixel_ratio);
  const int pixels_down = std::lround(height * look.pixel_ratio);
  int present_across = 0;
  int present_down = 0;
  glfwGetWindowSize(glfw_window, &present_across, &present_down);
  if (pixels_across != present_across || pixels_down != present_down)
    glfwSetWindowSize(glfw_window, pixels_across, pixels_down);

  ImGuiIO& io = ImGui::GetIO();
  io.DisplayFramebufferScale = {look.pixel_ratio, look.pixel_ratio};
  io.DisplaySize = ImVec2(pixels_across, pixels_down) / look.pixel_ratio;
  const double now = glfwGetTime();
  io.DeltaTime = std::max(now - std::exchange(last_frame_seconds, now), 1e-4);
  ui::apply(look);

  ImGui::NewFrame();
  note_renderer::begin_frame();
  draw();
  scroll_by_touch();
  ImGui::Render();
  renderer::render(*ImGui::GetDrawData());
}

bool has_input() { return !ImGui::GetCurrentContext()->InputEventsQueue.empty(); }

std::string cursor() {
  return ImGui::GetMouseCursor() == ImGuiMouseCursor_ResizeEW ? "ew-resize" : "default";
}

}  // namespace agogic::app::window
