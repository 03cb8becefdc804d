#version 300 es
precision highp float;

uniform sampler2D atlas;  // the opacity of glyphs and lines

in vec2 atlas_place;
in vec4 colour;
out vec4 pixel;

void main() {
  pixel = vec4(colour.rgb, colour.a * texture(atlas, atlas_place).r);
}
