#include "app/draw/theme.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace agogic::app {
namespace {

Colour along(std::span<const Colour> stops, float share) {
  const float place = std::clamp(share, 0.0F, 1.0F) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return blend(stops[below], stops[below + 1], place - below);
}

}  // namespace

const Theme& light_theme() {
  static constexpr Theme kTheme{
      .background = {0xF1F0EC},
      .panel = {0xFFFFFF},
      .control = {0xE6E5E0},
      .border = {0xD3D1CA},
      .rule = {0xECEBE7},
      .text = {0x1D222B},
      .muted = {0x5C6472},
      .accent = {0x1F5FA8},
      .on_accent = {0xFFFFFF},
      .note = {0x394558},
      .fault = {0xC4421A},
      .doubt = {0xE69F00},
      .series = {{{0x0072B2}, {0xD98A00}, {0x009E73}, {0xC2649A}, {0x56B4E9}, {0xD55E00}, {0x55565A}}}};
  return kTheme;
}

const Theme& dark_theme() {
  static constexpr Theme kTheme{
      .background = {0x14171C},
      .panel = {0x1E222A},
      .control = {0x303642},
      .border = {0x3B4250},
      .rule = {0x292E38},
      .text = {0xE8EAEE},
      .muted = {0xA0A8B7},
      .accent = {0x7DB4F5},
      .on_accent = {0x10151C},
      .note = {0xC5CFE0},
      .fault = {0xFF8A5C},
      .doubt = {0xF0B840},
      .series = {{{0x56A9F0}, {0xF0B030}, {0x35C79A}, {0xE08BBB}, {0xA5DBF7}, {0xFF8040}, {0xB8BAC0}}}};
  return kTheme;
}

Colour blend(Colour from, Colour to, float share) {
  Colour mixed{0, std::lerp(from.alpha, to.alpha, share)};
  for (int index = 0; index < 3; ++index)
    mixed.rgb = mixed.rgb << 8 | std::lround(255 * std::lerp(from.channel(index), to.channel(index), share));
  return mixed;
}

Colour cluster_scale(float share) {
  static constexpr Colour kStops[] = {{0x27346F}, {0x2F6DB3}, {0x62AAD2}, {0xAFD8D4},
                                      {0xF2DA74}, {0xEE9F43}, {0xCC542C}, {0x83192F}};
  return along(kStops, share);
}

Colour heat_scale(const Theme& theme, float share) {
  const Colour stops[] = {theme.panel, theme.series[4], theme.series[0], theme.text};
  const Colour on_dark[] = {theme.panel, {0x24507F}, theme.series[0], theme.text};
  return along(&theme == &dark_theme() ? on_dark : stops, share);
}

Colour ink_on(Colour background) {
  const float luma =
      0.299F * background.channel(0) + 0.587F * background.channel(1) + 0.114F * background.channel(2);
  return luma > 0.55F ? Colour{0x1D222B} : Colour{0xFFFFFF};
}

}  // namespace agogic::app
