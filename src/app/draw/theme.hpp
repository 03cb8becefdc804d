// Colours. Series and scales stay apart under the common kinds of colour blindness.
#pragma once

#include <array>
#include <cstdint>

namespace agogic::app {

struct Colour {
  std::uint32_t rgb = 0;  ///< 0xRRGGBB.
  float alpha = 1;

  [[nodiscard]] Colour faded(float share) const { return {rgb, alpha * share}; }
  /// Red (0), green (1) or blue (2), from 0 to 1.
  [[nodiscard]] float channel(int index) const { return ((rgb >> (16 - 8 * index)) & 255) / 255.0F; }
  bool operator==(const Colour&) const = default;
};

struct Theme {
  Colour background, panel, control, border, rule;
  Colour text, muted, accent, on_accent;
  Colour note, fault, doubt;
  std::array<Colour, 7> series;  ///< Okabe and Ito's palette, darkened or lightened for the panel.
};

/// Exported figures always use this one.
const Theme& light_theme();
const Theme& dark_theme();

Colour blend(Colour from, Colour to, float share);

/// Blue through yellow to red, for clusters: neighbours along the scale have similar centroids.
Colour cluster_scale(float share);

/// From the panel's colour to a strong one, for magnitudes.
Colour heat_scale(const Theme& theme, float share);

/// Near black or white, whichever reads on `background`.
Colour ink_on(Colour background);

}  // namespace agogic::app
