#version 300 es
// One instance for each note of a piano roll; four vertices make its rectangle.

layout(location = 0) in vec4 note;  // onset (s), length (s), pitch, opacity

uniform vec4 data_range;  // seconds at the left edge, pitch at the bottom, and the spans of both
uniform vec4 clip_box;    // the plot's left, bottom, width and height in clip space
uniform vec2 least_size;  // the narrowest and thinnest note, as shares of the plot

out float opacity;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 start = (vec2(note.x, note.z - 0.5) - data_range.xy) / data_range.zw;
  vec2 size = max(vec2(note.y, 1.0) / data_range.zw, least_size);
  vec2 place = clamp(start + corner * size, 0.0, 1.0);
  gl_Position = vec4(clip_box.xy + place * clip_box.zw, 0.0, 1.0);
  opacity = note.w;
}
