// Figures and tables on the screen, each under its title with its export buttons.
#pragma once

#include <optional>

#include "app/draw/figure.hpp"
#include "core/base/file.hpp"
#include "core/report/table.hpp"

namespace agogic::app::ui {

/// Where a figure was drawn, and what the pointer is doing there. The figure is ImGui's last item.
struct Pointing {
  Frame frame;
  bool hovered = false;  ///< Over the figure's main plot.
  bool clicked = false;  ///< Released there without having been dragged.
  double x = 0, y = 0;   ///< The pointer, in the plot's units.
};

/// A height of 0 fills the panel; a negative one leaves that much of it free.
Pointing show(const Figure& figure, float height = 0);

/// Without title or buttons.
Pointing show_bare(const Figure& figure, float width, float height);

/// Sortable by a click on a heading. With a `height` it scrolls, and a row can be opened: returns that
/// row's index in `table`.
std::optional<std::size_t> show(const Table& table, float height = 0);

/// A title as a file's name, without extension.
std::string file_stem(const std::string& title);

/// A performance's name with only what no file system allows replaced, so that its exports pair with it.
std::string file_name(std::string name);

/// CSV with the byte-order mark by which Excel knows UTF-8.
File spreadsheet_file(const std::string& stem, const Table& table);

}  // namespace agogic::app::ui
