// Puts ImGui's triangles on the canvas with WebGL2. ImGui's own back end reads the graphics state back in
// every frame, and each such reading makes the page wait until the frame before has been drawn.
#pragma once

#include <imgui.h>

namespace agogic::app::renderer {

/// Call again after the WebGL context is restored.
void start();

/// Call after the fonts have changed.
void upload_atlas();

/// A draw callback finds the scissor set, and may leave its own program, vertex array and texture bound.
void render(const ImDrawData& frame);

unsigned make_program(const char* vertex_source, const char* fragment_source);

}  // namespace agogic::app::renderer
