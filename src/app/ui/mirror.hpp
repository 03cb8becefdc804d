// The canvas says nothing to a keyboard or a screen reader, so each frame also lists what it shows.
// web/mirror.js keeps a real HTML element over each item, and sends back what is done to them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/draw/canvas.hpp"

namespace agogic::app::mirror {

struct Item {
  std::string role;  ///< One of web/mirror.js's kinds: "button", "select", "table", ...
  std::string name;
  std::string help;
  std::string shortcut;  ///< As in aria-keyshortcuts.
  bool enabled = true;
  double value = 0;
  std::vector<double> limits;        ///< Least, greatest and step.
  std::vector<std::string> options;  ///< Of a select; of a table, its cells row by row, `value` to a row.
  Box box;
  std::string id;  ///< Set by `add`.

  bool operator==(const Item&) const = default;
};

struct Response {
  std::optional<double> value;  ///< Set once, when the element has been pressed or changed.
  bool focused = false;         ///< Set once, when it has received the focus.
  std::string id;
};

Response add(Item item);

/// Queues a press or a change for a coming frame.
void act(std::string id, double value);
void focus(std::string id);
bool has_actions();

void begin_frame();

/// The frame's items as JSON, or nothing if they are those of the frame before.
std::optional<std::string> end_frame();

}  // namespace agogic::app::mirror
