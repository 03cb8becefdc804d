// Controls and text. Each is drawn by ImGui and listed in the mirror, so it also works from the keyboard.
#pragma once

#include <string>
#include <vector>

#include "app/ui/mirror.hpp"
#include "app/ui/style.hpp"

namespace agogic::app::ui {

struct Hint {
  std::string help;      ///< One line, shown on hover.
  std::string shortcut;  ///< As in aria-keyshortcuts: "P", "Control+Z".
  bool enabled = true;
  bool strong = false;  ///< The main action.
  std::string name;     ///< For a screen reader, where the label needs its surroundings to make sense.
};

/// While one lives, controls follow each other along the line, and wrap at its end.
class Row {
 public:
  Row();
  ~Row();
  Row(const Row&) = delete;
  Row& operator=(const Row&) = delete;
};

/// A wider space between two groups of controls in a Row.
void gap();

/// A gap that leaves `width` of the Row's line, if there is that much.
void push_right(float width);

/// A white card that scrolls. A size of 0 fills what is left; a negative height fits the contents.
class Panel {
 public:
  Panel(const char* id, float width, float height);
  ~Panel();
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
};

/// Measures what is drawn while it lives, so that the next frame can leave room for it.
class Measured {
 public:
  explicit Measured(float& height) : height_(height), top_(ImGui::GetCursorPosY()) {}
  ~Measured() { height_ = ImGui::GetCursorPosY() - top_; }
  Measured(const Measured&) = delete;
  Measured& operator=(const Measured&) = delete;

 private:
  float& height_;
  float top_;
};

/// While one lives and `stale` is set, what is drawn is dimmed and cannot be used or exported.
class Dimmed {
 public:
  explicit Dimmed(bool stale) { ImGui::BeginDisabled(stale); }
  ~Dimmed() { ImGui::EndDisabled(); }
  Dimmed(const Dimmed&) = delete;
  Dimmed& operator=(const Dimmed&) = delete;
};

// Each control returns whether it was pressed or changed.
bool button(const std::string& label, const Hint& hint = {});
bool small_button(const std::string& label, const Hint& hint);
bool tab(const std::string& label, bool selected, const Hint& hint = {});
bool checkbox(const std::string& label, bool& value, const Hint& hint = {});
bool choice(const std::string& label, int& index, const std::vector<std::string>& options,
            const Hint& hint = {});
bool stepper(const std::string& label, int& value, int least, int greatest, const Hint& hint = {});
bool slider(const std::string& label, double& value, double least, double greatest, const Hint& hint = {});

/// A choice among an enum's values, in their order.
template <typename Enum>
bool choice(const std::string& label, Enum& value, const std::vector<std::string>& options,
            const Hint& hint = {}) {
  int index = static_cast<int>(value);
  const bool changed = choice(label, index, options, hint);
  value = static_cast<Enum>(index);
  return changed;
}

/// A line of a list, for the pointer only: the list as a whole has the keyboard route.
bool selectable(const std::string& text, bool selected, ImGuiSelectableFlags flags = 0);

enum class Tone { kPlain, kMuted, kFault };

void heading(const std::string& text, const std::string& help = "", Font size = Font::kBold);
/// Wraps at the edge of the panel.
void paragraph(const std::string& text, Tone tone = Tone::kPlain);
/// A paragraph that a screen reader speaks when it changes.
void status(const std::string& text, Tone tone = Tone::kPlain);

void tooltip(const std::string& text);

/// Lists the last ImGui item in the mirror, and shows its help on hover.
mirror::Response describe(mirror::Item item);

}  // namespace agogic::app::ui
