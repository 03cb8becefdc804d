// Draws piano rolls with one instanced WebGL2 call each.
#pragma once

#include <imgui.h>

#include "app/draw/canvas.hpp"

namespace agogic::app::note_renderer {

/// Compiles the shaders. Call again after the WebGL context is restored.
void start();

/// Frees the textures of sequences that the last frame did not draw.
void begin_frame();

void draw(ImDrawList& list, const std::shared_ptr<const Sequence>& sequence, const Frame& frame,
          Colour colour);

}  // namespace agogic::app::note_renderer
