#include "app/ui/note_renderer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <map>

#include <GLES3/gl3.h>

#include "shaders.hpp"

namespace agogic::app::note_renderer {
namespace {

struct Roll {
  GLuint buffer = 0;
  GLsizei count = 0;
  Frame frame;
  Colour colour;
};

GLuint program = 0;
GLuint vertex_array = 0;
GLint data_range = 0, clip_box = 0, least_size = 0, colour_uniform = 0;
std::map<std::shared_ptr<const Sequence>, GLuint> buffers;
std::deque<Roll> rolls;  // Of this frame. ImGui's draw list points into it.

void attach(GLenum type, const char* source) {
  const GLuint shader = glCreateShader(type);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

GLuint upload(const Sequence& sequence) {
  std::vector<std::array<float, 4>> instances;
  instances.reserve(sequence.notes.size());
  for (const Note& note : sequence.notes)
    instances.push_back({static_cast<float>(note.onset_seconds), static_cast<float>(note.length_seconds),
                         static_cast<float>(note.pitch),
                         std::lerp(kSoftestNoteAlpha, 1.0F, note.velocity / 127.0F)});
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, instances.size() * sizeof instances[0], instances.data(), GL_STATIC_DRAW);
  return buffer;
}

void render(const ImDrawList* /*list*/, const ImDrawCmd* command) {
  const auto& [buffer, count, frame, colour] = *static_cast<const Roll*>(command->UserCallbackData);
  const ImVec2 page = ImGui::GetIO().DisplaySize;
  const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
  const ImVec4 clip = command->ClipRect;
  if (clip.z <= clip.x || clip.w <= clip.y) return;
  glScissor(clip.x * scale.x, (page.y - clip.w) * scale.y, (clip.z - clip.x) * scale.x,
            (clip.w - clip.y) * scale.y);

  GLint imgui_array = 0;
  glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &imgui_array);
  glUseProgram(program);
  glUniform4f(data_range, frame.x.from, frame.y.from, frame.x.span(), frame.y.span());
  glUniform4f(clip_box, 2 * frame.box.left / page.x - 1, 1 - 2 * frame.box.bottom / page.y,
              2 * frame.box.width() / page.x, 2 * frame.box.height() / page.y);
  glUniform2f(least_size, kNarrowestNote / frame.box.width(), kNarrowestNote / frame.box.height());
  glUniform4f(colour_uniform, colour.channel(0), colour.channel(1), colour.channel(2), colour.alpha);
  glBindVertexArray(vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glEnableVertexAttribArray(0);
  glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
  glVertexAttribDivisor(0, 1);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
  glBindVertexArray(imgui_array);
}

}  // namespace

void start() {
  buffers.clear();
  program = glCreateProgram();
  attach(GL_VERTEX_SHADER, kNotesVertexShader);
  attach(GL_FRAGMENT_SHADER, kNotesFragmentShader);
  glLinkProgram(program);
  data_range = glGetUniformLocation(program, "data_range");
  clip_box = glGetUniformLocation(program, "clip_box");
  least_size = glGetUniformLocation(program, "least_size");
  colour_uniform = glGetUniformLocation(program, "colour");
  glGenVertexArrays(1, &vertex_array);
}

void begin_frame() {
  std::erase_if(buffers, [](const auto& entry) {
    const bool unused = std::ranges::find(rolls, entry.second, &Roll::buffer) == rolls.end();
    if (unused) glDeleteBuffers(1, &entry.second);
    return unused;
  });
  rolls.clear();
}

void draw(ImDrawList& list, const std::shared_ptr<const Sequence>& sequence, const Frame& frame,
          Colour colour) {
  GLuint& buffer = buffers[sequence];
  if (buffer == 0) buffer = upload(*sequence);
  rolls.push_back({buffer, static_cast<GLsizei>(sequence->notes.size()), frame, colour});
  list.AddCallback(render, &rolls.back());
  list.AddCallback(ImDrawCallback_ResetRenderState, nullptr);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace agogic::app::note_renderer
