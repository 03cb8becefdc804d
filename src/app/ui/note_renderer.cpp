#include "app/ui/note_renderer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <map>

#include <GLES3/gl3.h>

#include "app/ui/renderer.hpp"
#include "shaders.hpp"

namespace agogic::app::note_renderer {
namespace {

/// Every WebGL2 device allows this side, which holds twice the most notes of a file.
constexpr int kTextureWidth = 2048;
constexpr int kNotesPerInstance = 256;

struct Uploaded {
  GLuint texture = 0;
  std::vector<float> latest_ends;  ///< For each note, the latest end of it and those before it.
};

struct Roll {
  GLuint texture = 0;
  int first = 0, end = 0;  ///< The notes that can be in view.
  Frame frame;
  Colour colour;
};

GLuint program = 0;
GLint span = 0, data_range = 0, clip_box = 0, least_size = 0, colour_uniform = 0;
std::map<std::shared_ptr<const Sequence>, Uploaded> uploads;
std::deque<Roll> rolls;  // Of this frame. ImGui's draw list points into it.

Uploaded upload(const Sequence& sequence) {
  Uploaded uploaded;
  const int rows = sequence.notes.size() / kTextureWidth + 1;
  std::vector<std::array<float, 4>> texels(rows * kTextureWidth);
  float latest_end = 0;
  for (auto texel = texels.begin(); const Note& note : sequence.notes) {
    *texel++ = {static_cast<float>(note.onset_seconds), static_cast<float>(note.length_seconds),
                static_cast<float>(note.pitch), opacity_of(note)};
    latest_end = std::max<float>(latest_end, note.onset_seconds + note.length_seconds);
    uploaded.latest_ends.push_back(latest_end);
  }
  glGenTextures(1, &uploaded.texture);
  glBindTexture(GL_TEXTURE_2D, uploaded.texture);
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, kTextureWidth, rows, 0, GL_RGBA, GL_FLOAT, texels.data());
  return uploaded;
}

void render(const ImDrawList* /*list*/, const ImDrawCmd* command) {
  const auto& [texture, first, end, frame, colour] = *static_cast<const Roll*>(command->UserCallbackData);
  const ImVec2 page = ImGui::GetIO().DisplaySize;
  glUseProgram(program);
  glBindVertexArray(0);
  glBindTexture(GL_TEXTURE_2D, texture);
  glUniform3i(span, first, end, kNotesPerInstance);
  glUniform4f(data_range, frame.x.from, frame.y.from, frame.x.span(), frame.y.span());
  glUniform4f(clip_box, 2 * frame.box.left / page.x - 1, 1 - 2 * frame.box.bottom / page.y,
              2 * frame.box.width() / page.x, 2 * frame.box.height() / page.y);
  glUniform2f(least_size, kNarrowestNote / frame.box.width(), kNarrowestNote / frame.box.height());
  glUniform4f(colour_uniform, colour.channel(0), colour.channel(1), colour.channel(2), colour.alpha);
  glDrawArraysInstanced(GL_TRIANGLES, 0, 6 * kNotesPerInstance, (end - first) / kNotesPerInstance + 1);
}

}  // namespace

void start() {
  uploads.clear();
  program = renderer::make_program(kNotesVertexShader, kNotesFragmentShader);
  span = glGetUniformLocation(program, "span");
  data_range = glGetUniformLocation(program, "data_range");
  clip_box = glGetUniformLocation(program, "clip_box");
  least_size = glGetUniformLocation(program, "least_size");
  colour_uniform = glGetUniformLocation(program, "colour");
}

void begin_frame() {
  std::erase_if(uploads, [](const auto& entry) {
    const bool unused = std::ranges::count(rolls, entry.second.texture, &Roll::texture) == 0;
    if (unused) glDeleteTextures(1, &entry.second.texture);
    return unused;
  });
  rolls.clear();
}

void draw(ImDrawList& list, const std::shared_ptr<const Sequence>& sequence, const Frame& frame,
          Colour colour) {
  Uploaded& uploaded = uploads[sequence];
  if (uploaded.texture == 0) uploaded = upload(*sequence);
  const int first =
      std::ranges::lower_bound(uploaded.latest_ends, frame.x.from) - uploaded.latest_ends.begin();
  const int end = std::ranges::upper_bound(sequence->notes, frame.x.to, {}, &Note::onset_seconds) -
                  sequence->notes.begin();
  rolls.push_back({uploaded.texture, first, std::max(first, end), frame, colour});
  list.AddCallback(render, &rolls.back());
}

}  // namespace agogic::app::note_renderer
