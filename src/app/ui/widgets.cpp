#include "app/ui/widgets.hpp"

#include <algorithm>
#include <cmath>

#include <imgui_internal.h>

#include "app/browser.hpp"

namespace agogic::app::ui {
namespace {

bool in_row = false;
bool row_started = false;
float next_gap = 0;

float width_of(const std::string& text) { return ImGui::CalcTextSize(text.c_str()).x; }
float padding() { return ImGui::GetStyle().FramePadding.x; }
float spacing() { return ImGui::GetStyle().ItemSpacing.x; }

/// Puts the cursor where a control of this width belongs.
void place(float width) {
  if (in_row && row_started) {
    ImGui::SameLine(0, spacing() + next_gap);
    if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
  }
  row_started = true;
  next_gap = 0;
}

mirror::Item item_for(const char* role, const std::string& label, const Hint& hint, double value = 0) {
  return {role, hint.name.empty() ? label : hint.name, hint.help, hint.shortcut, hint.enabled, value};
}

/// Scopes a control's ImGui identity and its disabled state.
class Control {
 public:
  Control(const std::string& label, const Hint& hint) {
    ImGui::PushID((label + hint.name).c_str());
    ImGui::BeginDisabled(!hint.enabled);
  }
  ~Control() {
    ImGui::EndDisabled();
    ImGui::PopID();
  }
};

/// Writes a control's label, and returns the width left for the control. Outside a Row, controls line up
/// along the panel's right edge.
float labelled(const std::string& label, const Hint& hint, float width) {
  const float label_width = label.empty() ? 0 : width_of(label) + spacing();
  if (!label.empty()) next_gap = std::max(next_gap, 0.35F * em());
  place(label_width + width);
  const float line = ImGui::GetContentRegionAvail().x;
  if (!in_row) width = label.empty() ? line : std::min(std::max(0.5F * line, width), line - label_width);
  if (label.empty()) return width;
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("%s", label.c_str());
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip)) tooltip(hint.help);
  ImGui::SameLine(0, in_row ? spacing() : line - width - width_of(label));
  return width;
}

bool coloured_button(const std::string& label, Colour fill, Colour ink) {
  ImGui::PushStyleColor(ImGuiCol_Button, packed(fill));
  ImGui::PushStyleColor(ImGuiCol_Text, packed(ink));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                        packed(fill.alpha > 0 ? blend(fill, ink, 0.15F) : theme().accent.faded(0.14F)));
  const bool pressed = ImGui::Button(label.c_str());
  ImGui::PopStyleColor(3);
  return pressed;
}

void wrapped(const char* role, const std::string& text, Tone tone) {
  if (in_row) {
    place(width_of(text));
    ImGui::AlignTextToFramePadding();
  }
  const Colour inks[] = {theme().text, theme().muted, theme().fault};
  ImGui::PushStyleColor(ImGuiCol_Text, packed(inks[static_cast<int>(tone)]));
  ImGui::TextWrapped("%s", text.c_str());
  ImGui::PopStyleColor();
  describe({role, text});
}

}  // namespace

Row::Row() {
  in_row = true;
  row_started = false;
}

Row::~Row() { in_row = false; }

void gap() { next_gap = 0.6F * em(); }

void push_right(float width) {
  const float line_end = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  next_gap = std::max(line_end - ImGui::GetItemRectMax().x - width, 0.0F);
}

Panel::Panel(const char* id, float width, float height) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(theme().panel));
  ImGui::BeginChild(id, {width, std::max(height, 0.0F)},
                    ImGuiChildFlags_Border |
                        (height < 0 ? ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysAutoResize : 0));
  ImGui::PopStyleColor();
}

Panel::~Panel() { ImGui::EndChild(); }

void tooltip(const std::string& text) {
  // After a click, the pointer rests on a control that needs no explaining.
  const ImGuiIO& io = ImGui::GetIO();
  if (text.empty() || ImLengthSqr(io.MousePos - io.MouseClickedPos[0]) < 16 || !ImGui::BeginTooltip()) return;
  ImGui::PushTextWrapPos(24 * em());
  ImGui::TextUnformatted(text.c_str());
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

mirror::Response describe(mirror::Item item) {
  if (item.role != "figure" && ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip))
    tooltip(item.help + (item.shortcut.empty() ? "" : "\nKey: " + item.shortcut));
  const ImVec2 from = ImGui::GetItemRectMin();
  const ImVec2 to = ImGui::GetItemRectMax();
  item.enabled &= (ImGui::GetItemFlags() & ImGuiItemFlags_Disabled) == 0;
  item.box = {from.x, from.y, to.x, to.y};
  require_letters(item.name);
  for (const std::string& option : item.options) require_letters(option);
  const mirror::Response response = mirror::add(std::move(item));
  if (response.focused) ImGui::ScrollToItem(ImGuiScrollFlags_KeepVisibleEdgeY);
  return response;
}

bool button(const std::string& label, const Hint& hint) {
  const Control control(label, hint);
  place(width_of(label) + 2 * padding());
  const bool pressed =
      hint.strong ? coloured_button(label, theme().accent, theme().on_accent) : ImGui::Button(label.c_str());
  return describe(item_for("button", label, hint)).value || pressed;
}

bool small_button(const std::string& label, const Hint& hint) {
  const Control control(label, hint);
  ImGui::PushFont(font(Font::kSmall));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {padding() / 2, 1});
  place(width_of(label) + 2 * padding());
  const bool pressed = coloured_button(label, {0, 0}, theme().accent);
  ImGui::PopStyleVar();
  ImGui::PopFont();
  return describe(item_for("button", label, hint)).value || pressed;
}

bool tab(const std::string& label, bool selected, const Hint& hint) {
  const Control control(label, hint);
  ImGui::PushFont(font(Font::kBold));
  place(width_of(label) + 2 * padding());
  const bool pressed = selected ? coloured_button(label, theme().accent, theme().on_accent)
                                : coloured_button(label, {0, 0}, theme().muted);
  ImGui::PopFont();
  return describe(item_for("toggle", label, hint, selected)).value || pressed;
}

bool checkbox(const std::string& label, bool& value, const Hint& hint) {
  const Control control(label, hint);
  next_gap = std::max(next_gap, 0.35F * em());
  place(width_of(label) + ImGui::GetFrameHeight() + spacing());
  const bool before = value;
  ImGui::Checkbox(label.c_str(), &value);
  if (describe(item_for("checkbox", label, hint, value)).value) value = !value;
  return value != before;
}

bool choice(const std::string& label, int& index, const std::vector<std::string>& options, const Hint& hint) {
  const Control control(label, hint);
  const int before = index;
  const std::string shown = index >= 0 && index < std::ssize(options) ? options[index] : "";
  const float arrow = 0.9F * em();
  const float width = labelled(label, hint, std::min(width_of(shown), 14 * em()) + 2 * padding() + arrow);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImGui::SetNextItemWidth(width);
  if (ImGui::BeginCombo("##choice", "", ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge)) {
    for (int option = 0; option < std::ssize(options); ++option) {
      ImGui::PushID(option);
      if (selectable(options[option], option == before)) index = option;
      ImGui::PopID();
    }
    ImGui::EndCombo();
  }
  const ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text);
  const ImVec2 tip = corner + ImVec2(width - 0.7F * em(), ImGui::GetFrameHeight() / 2 + 0.15F * em());
  list.AddTriangleFilled(tip, tip + ImVec2(-0.22F, -0.26F) * em(), tip + ImVec2(0.22F, -0.26F) * em(), ink);
  const ImVec4 room{corner.x, corner.y, corner.x + width - padding() - arrow + 2,
                    corner.y + ImGui::GetFrameHeight()};
  list.AddText(nullptr, 0, corner + ImGui::GetStyle().FramePadding, ink, shown.c_str(), nullptr, 0, &room);

  mirror::Item item = item_for("select", label, hint, index);
  item.options = options;
  if (const auto picked = describe(std::move(item)).value; picked && *picked < options.size())
    index = static_cast<int>(*picked);
  return index != before;
}

bool selectable(const std::string& text, bool selected, ImGuiSelectableFlags flags) {
  // ImGui would take "##" in a label as the start of an identifier.
  const bool pressed = ImGui::Selectable("##row", selected, flags);
  ImGui::SameLine(0, 0);
  ImGui::TextUnformatted(text.c_str());
  return pressed;
}

bool stepper(const std::string& label, int& value, int least, int greatest, const Hint& hint) {
  const Control control(label, hint);
  const int before = value;
  const float side = ImGui::GetFrameHeight();
  const std::string digits = std::to_string(value);
  const float width =
      labelled(label, hint, 2 * side + std::max(width_of(digits) + 2 * padding(), 2.2F * em()));
  if (ImGui::Button("−", {side, 0})) --value;
  ImGui::SameLine(0, 1);
  const bool typing = ImGui::Button((digits + "###value").c_str(), {width - 2 * side - 2, 0});
  mirror::Item item = item_for("number", label, hint, before);
  item.limits = {1.0 * least, 1.0 * greatest, 1};
  const mirror::Response response = describe(std::move(item));
  if (typing) browser::focus(response.id);
  ImGui::SameLine(0, 1);
  if (ImGui::Button("+", {side, 0})) ++value;
  const double wanted = response.value.value_or(value);
  if (wanted != before)
    value = static_cast<int>(std::clamp<double>(std::round(wanted), least, std::max(least, greatest)));
  return value != before;
}

bool slider(const std::string& label, double& value, double least, double greatest, const Hint& hint) {
  const Control control(label, hint);
  const double before = value;
  const double step = (greatest - least) / 20;
  ImGui::SetNextItemWidth(labelled(label, hint, 6 * em()));
  ImGui::SliderScalar("##slider", ImGuiDataType_Double, &value, &least, &greatest, "%.2f",
                      ImGuiSliderFlags_NoInput);
  mirror::Item item = item_for("range", label, hint, value);
  item.limits = {least, greatest, step};
  value = describe(std::move(item)).value.value_or(value);
  return value != before;
}

void heading(const std::string& text, const std::string& help, Font size) {
  ImGui::PushFont(font(size));
  if (in_row) {
    place(width_of(text));
    ImGui::AlignTextToFramePadding();
  }
  ImGui::TextWrapped("%s", text.c_str());
  ImGui::PopFont();
  describe({"heading", text, help});
}

void paragraph(const std::string& text, Tone tone) { wrapped("text", text, tone); }

void status(const std::string& text, Tone tone) { wrapped("status", text, tone); }

}  // namespace agogic::app::ui
