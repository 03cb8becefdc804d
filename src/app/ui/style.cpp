#include "app/ui/style.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <optional>
#include <set>

#include <imgui_internal.h>

#include "app/browser.hpp"
#include "app/ui/renderer.hpp"

namespace agogic::app::ui {
namespace {

constexpr float kBodyLine = 18;
/// Keeps the atlas within any graphics card's largest texture.
constexpr std::size_t kMostBorrowedLetters = 500;

std::string regular_face;
std::string bold_face;
std::optional<Look> current;
std::array<ImFont*, 4> fonts;
std::set<ImWchar> borrowed;
bool fonts_stale = false;

ImFont* add_font(std::string& face, float line_height, const ImWchar* ranges) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = current->pixel_ratio < 1.5F ? 2 : 1;
  const float device_pixels = std::round(line_height * current->text_scale * current->pixel_ratio);
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(face.data(), face.size(), device_pixels, &config, ranges);
}

void add_borrowed_letters() {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  std::vector<std::pair<int, browser::Glyph>> placed;
  for (const ImFontConfig& config : atlas.ConfigData) {
    if (config.DstFont == font(Font::kTitle)) continue;
    const int side = config.SizePixels;
    for (const ImWchar letter : borrowed) {
      browser::Glyph glyph = browser::glyph(letter, side);
      placed.emplace_back(atlas.AddCustomRectFontGlyph(config.DstFont, letter, side, side, glyph.advance),
                          std::move(glyph));
    }
  }
  unsigned char* pixels = nullptr;
  int width = 0;
  int height = 0;
  atlas.GetTexDataAsAlpha8(&pixels, &width, &height);
  for (const auto& [index, glyph] : placed) {
    const ImFontAtlasCustomRect& rect = *atlas.GetCustomRectByIndex(index);
    for (int row = 0; row < rect.Height; ++row)
      std::copy_n(glyph.opacities.data() + row * rect.Width, rect.Width,
                  pixels + (rect.Y + row) * width + rect.X);
  }
}

void build_fonts() {
  // Latin with its extensions and combining marks, Greek, Cyrillic, punctuation, arrows and signs.
  static constexpr ImWchar kAlphabets[] = {0x20,   0x52F,  0x1E00, 0x1EFF, 0x2010, 0x2265,
                                           0x2713, 0x2713, 0xFFFD, 0xFFFD, 0};
  ImGuiIO& io = ImGui::GetIO();
  io.Fonts->Clear();
  fonts = {add_font(regular_face, kBodyLine, kAlphabets), add_font(bold_face, kBodyLine, kAlphabets),
           add_font(regular_face, 16, kAlphabets),
           add_font(bold_face, 34, io.Fonts->GetGlyphRangesDefault())};
  add_borrowed_letters();
  fonts_stale = false;
  io.FontGlobalScale = 1 / current->pixel_ratio;
  renderer::upload_atlas();
}

void set_style() {
  ImGuiStyle style;
  style.WindowPadding = {12, 10};
  style.FramePadding = {9, 4};
  style.ItemSpacing = {6, 6};
  style.CellPadding = {7, 2};
  style.ScrollbarSize = 11;
  style.FrameRounding = style.GrabRounding = 5;
  style.WindowRounding = style.ChildRounding = style.PopupRounding = 7;
  style.WindowBorderSize = 0;
  style.ScaleAllSizes(current->text_scale);

  const Theme& colours = theme();
  const auto set = [&](Colour colour, std::initializer_list<ImGuiCol> uses) {
    for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(packed(colour));
  };
  set(colours.text, {ImGuiCol_Text});
  set(colours.muted, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
  set(colours.background, {ImGuiCol_WindowBg});
  set(colours.panel, {ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg});
  set(colours.border,
      {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab, ImGuiCol_TableBorderStrong});
  set(colours.rule, {ImGuiCol_TableBorderLight});
  set(colours.control, {ImGuiCol_Button, ImGuiCol_FrameBg});
  set(blend(colours.control, colours.accent, 0.16F), {ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered});
  set(blend(colours.control, colours.accent, 0.3F), {ImGuiCol_ButtonActive, ImGuiCol_FrameBgActive});
  set(colours.accent.faded(0.18F), {ImGuiCol_Header, ImGuiCol_HeaderActive});
  set(colours.accent.faded(0.1F), {ImGuiCol_HeaderHovered});
  set(colours.accent.faded(0.55F), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  set(colours.accent, {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram});
  set({0, 0}, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg});
  ImGui::GetStyle() = style;
}

}  // namespace

void set_typefaces(std::string regular, std::string bold) {
  regular_face = std::move(regular);
  bold_face = std::move(bold);
}

void apply(const Look& look) {
  if (current == look && !fonts_stale) return;
  const bool resized =
      !current || current->text_scale != look.text_scale || current->pixel_ratio != look.pixel_ratio;
  current = look;
  if (resized || fonts_stale) build_fonts();
  set_style();
}

void require_letters(std::string_view text) {
  while (!text.empty()) {
    unsigned letter = 0;
    text.remove_prefix(ImTextCharFromUtf8(&letter, text.data(), text.data() + text.size()));
    if (letter > 0x7F && borrowed.size() < kMostBorrowedLetters &&
        font(Font::kBody)->FindGlyphNoFallback(letter) == nullptr)
      fonts_stale |= borrowed.insert(letter).second;
  }
}

const Theme& theme() { return current->dark ? dark_theme() : light_theme(); }

ImFont* font(Font which) { return fonts[static_cast<int>(which)]; }

float em() { return kBodyLine * current->text_scale; }

float relative_width(std::string_view text) {
  constexpr float kSize = 100;
  return font(Font::kSmall)->CalcTextSizeA(kSize, FLT_MAX, 0, text.data(), text.data() + text.size()).x /
         kSize;
}

ImU32 packed(Colour colour) {
  return ImGui::ColorConvertFloat4ToU32(
      {colour.channel(0), colour.channel(1), colour.channel(2), colour.alpha});
}

}  // namespace agogic::app::ui
