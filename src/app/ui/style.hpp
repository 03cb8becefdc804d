// The look of the page: fonts, spacing and the theme in use.
#pragma once

#include <string>

#include <imgui.h>

#include "app/draw/canvas.hpp"

namespace agogic::app::ui {

struct Look {
  bool dark = false;
  float text_scale = 1;   ///< Above 1 for presentations.
  float pixel_ratio = 1;  ///< Device pixels to a CSS pixel.

  bool operator==(const Look&) const = default;
};

enum class Font { kBody, kBold, kSmall, kTitle };

/// Keeps the two TrueType files from which the fonts are made.
void set_typefaces(std::string regular, std::string bold);

/// Call between frames. Rebuilds the fonts if their size in device pixels has changed.
void apply(const Look& look);

/// Letters of `text` that the typefaces lack are borrowed from the browser, from the next frame on.
void require_letters(std::string_view text);

const Theme& theme();
ImFont* font(Font which);

/// The height of a line of body text: the unit of all layout.
float em();

/// The width of a text, in heights of its line.
float relative_width(std::string_view text);

ImU32 packed(Colour colour);

}  // namespace agogic::app::ui
