#version 300 es
precision mediump float;

uniform vec4 colour;
in float opacity;
out vec4 pixel;

void main() {
  pixel = vec4(colour.rgb, colour.a * opacity);
}
