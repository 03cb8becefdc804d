#version 300 es
// A piano roll. Each instance draws a batch of notes, six vertices to a note: where graphics are done in
// software, every instance has a high fixed cost.

uniform highp sampler2D notes;  // a texel for each: onset (s), length (s), pitch, opacity
uniform ivec3 span;             // the first note, the one after the last, and the notes in a batch
uniform vec4 data_range;        // seconds at the left edge, pitch at the bottom, and the spans of both
uniform vec4 clip_box;          // the plot's left, bottom, width and height in clip space
uniform vec2 least_size;        // the narrowest and thinnest note, as shares of the plot

out float opacity;

const vec2 corners[6] = vec2[6](vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1));

void main() {
  int index = span.x + gl_InstanceID * span.z + gl_VertexID / 6;
  int width = textureSize(notes, 0).x;
  vec4 note = texelFetch(notes, ivec2(index % width, index / width), 0);
  vec2 start = (vec2(note.x, note.z - 0.5) - data_range.xy) / data_range.zw;
  vec2 size = index < span.y ? max(vec2(note.y, 1.0) / data_range.zw, least_size) : vec2(0);
  vec2 place = clamp(start + corners[gl_VertexID % 6] * size, 0.0, 1.0);
  gl_Position = vec4(clip_box.xy + place * clip_box.zw, 0.0, 1.0);
  opacity = note.w;
}
