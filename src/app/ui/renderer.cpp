#include "app/ui/renderer.hpp"

#include <cmath>
#include <cstddef>
#include <utility>

#include <GLES3/gl3.h>

#include "shaders.hpp"

namespace agogic::app::renderer {
namespace {

GLuint program = 0, vertex_array = 0, vertices = 0, atlas = 0;
GLint page_size = 0;

/// WebGL takes an offset into a buffer as a pointer.
const void* offset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

void bind() {
  glUseProgram(program);
  glBindVertexArray(vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, vertices);
  glBindTexture(GL_TEXTURE_2D, atlas);
}

}  // namespace

unsigned make_program(const char* vertex_source, const char* fragment_source) {
  const GLuint made = glCreateProgram();
  for (const auto& [type, source] :
       {std::pair(GL_VERTEX_SHADER, vertex_source), std::pair(GL_FRAGMENT_SHADER, fragment_source)}) {
    const GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(made, shader);
  }
  glLinkProgram(made);
  return made;
}

void start() {
  program = make_program(kImguiVertexShader, kImguiFragmentShader);
  page_size = glGetUniformLocation(program, "page_size");
  GLuint indices = 0;
  glGenVertexArrays(1, &vertex_array);
  glGenBuffers(1, &vertices);
  glGenBuffers(1, &indices);
  glGenTextures(1, &atlas);
  bind();
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(ImDrawVert), offset(offsetof(ImDrawVert, pos)));
  glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(ImDrawVert), offset(offsetof(ImDrawVert, uv)));
  glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(ImDrawVert),
                        offset(offsetof(ImDrawVert, col)));
  for (const GLuint attribute : {0, 1, 2}) glEnableVertexAttribArray(attribute);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glEnable(GL_SCISSOR_TEST);
}

void upload_atlas() {
  unsigned char* pixels = nullptr;
  int width = 0;
  int height = 0;
  ImGui::GetIO().Fonts->GetTexDataAsAlpha8(&pixels, &width, &height);
  glBindTexture(GL_TEXTURE_2D, atlas);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, width, height, 0, GL_RED, GL_UNSIGNED_BYTE, pixels);
}

void render(const ImDrawData& frame) {
  const auto pixels = [&](float length) {
    return static_cast<GLint>(std::lround(length * frame.FramebufferScale.x));
  };
  const GLint height = pixels(frame.DisplaySize.y);
  bind();
  glViewport(0, 0, pixels(frame.DisplaySize.x), height);
  glUniform2f(page_size, frame.DisplaySize.x, frame.DisplaySize.y);
  for (const ImDrawList* list : frame.CmdLists) {
    glBufferData(GL_ARRAY_BUFFER, list->VtxBuffer.size_in_bytes(), list->VtxBuffer.Data, GL_STREAM_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, list->IdxBuffer.size_in_bytes(), list->IdxBuffer.Data,
                 GL_STREAM_DRAW);
    for (const ImDrawCmd& command : list->CmdBuffer) {
      const ImVec4 clip = command.ClipRect;
      if (clip.z <= clip.x || clip.w <= clip.y) continue;
      glScissor(pixels(clip.x), height - pixels(clip.w), pixels(clip.z) - pixels(clip.x),
                pixels(clip.w) - pixels(clip.y));
      if (command.UserCallback != nullptr) {
        command.UserCallback(list, &command);
        bind();
      } else {
        glDrawElements(GL_TRIANGLES, command.ElemCount, GL_UNSIGNED_INT,
                       offset(command.IdxOffset * sizeof(ImDrawIdx)));
      }
    }
  }
}

}  // namespace agogic::app::renderer
