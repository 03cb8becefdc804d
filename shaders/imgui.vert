#version 300 es

layout(location = 0) in vec2 position;  // CSS pixels from the top left
layout(location = 1) in vec2 atlas_position;
layout(location = 2) in vec4 vertex_colour;

uniform vec2 page_size;

out vec2 atlas_place;
out vec4 colour;

void main() {
  gl_Position = vec4((2.0 * position / page_size - 1.0) * vec2(1, -1), 0, 1);
  atlas_place = atlas_position;
  colour = vertex_colour;
}
