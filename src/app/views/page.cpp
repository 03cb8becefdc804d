// The window: the bar at the top, and which view fills the rest.
#include <algorithm>
#include <array>

#include "app/browser.hpp"
#include "app/views/shared.hpp"
#include "app/views/views.hpp"
#include "core/base/error.hpp"
#include "core/project/project_file.hpp"

namespace agogic::app {
namespace {

constexpr float kPresentationScale = 1.3F;

struct Tab {
  const char* link_name;
  const char* label;
  const char* help;
  void (*draw)(Session&);
};

/// In the order of View.
constexpr std::array<Tab, 8> kTabs{{
    {"overview", "Overview", "The beats, the map and the models at a glance.", draw_overview},
    {"beats", "Beats", "Compare the trackers, see how they work, and correct the beats.", draw_beats},
    {"alignment", "Alignment", "The beat grid that the performances share, and its phrases.", draw_alignment},
    {"clusters", "Clusters", "The tempo shapes, where they are used, and which performers are alike.",
     draw_clusters},
    {"models", "Models", "What a pianist’s choice of shape depends on.", draw_models},
    {"check", "Check", "Score every tracker on every annotated file, and find suspect data.", draw_check},
    {"export", "Export", "Save the project, the beats, or everything at once.", draw_export},
    {"messages", "Messages", "Files that could not be read, and other things to know.", draw_messages},
}};

void history_buttons(History& history) {
  const auto hint = [](const std::string& verb, const std::string& what, const char* shortcut) {
    return ui::Hint{what.empty() ? "Nothing to " + verb + "." : "Press to " + verb + " " + what + ".",
                    shortcut, !what.empty()};
  };
  if (ui::button("Undo", hint("undo", history.undo_label(), "Control+Z"))) history.undo();
  if (ui::button("Redo", hint("redo", history.redo_label(), "Control+Shift+Z"))) history.redo();
}

void look_buttons(Viewing& viewing) {
  const bool large = viewing.text_scale > 1;
  const bool theme_pressed =
      ui::button(viewing.dark ? "Light" : "Dark",
                 {.help = "Change the theme. Exported figures are always on white.", .name = "Theme"});
  const bool size_pressed = ui::button(large ? "Smaller" : "Larger",
                                       {.help = "Large text is for a projector.", .name = "Text size"});
  if (theme_pressed) viewing.dark = !viewing.dark;
  if (size_pressed) viewing.text_scale = large ? 1 : kPresentationScale;
  if (theme_pressed || size_pressed) browser::set_look(viewing.dark, viewing.text_scale);
}

void draw_top_bar(Session& session) {
  const ui::Row row;
  ui::heading("Agogic");
  ui::gap();
  const std::size_t messages = message_count(session);
  for (std::size_t index = 0; index < kTabs.size() && session.results.has_performances(); ++index) {
    const Tab& tab = kTabs[index];
    const auto view = static_cast<View>(index);
    if (view == View::kMessages && messages == 0 && session.viewing.view != view) continue;
    const std::string label =
        tab.label + (view == View::kMessages ? " (" + std::to_string(messages) + ")" : "");
    if (ui::tab(label, session.viewing.view == view,
                {.help = tab.help, .shortcut = std::to_string(index + 1), .name = tab.label}))
      session.viewing.view = view;
  }
  ui::push_right(17.2F * ui::em());
  history_buttons(session.history);
  ui::gap();
  look_buttons(session.viewing);
  if (ui::button("About", {"The papers, the data and the licences."})) browser::open("about");
}

}  // namespace

void draw_page(Session& session) {
  static float status_height = 0;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::Begin("page", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar();
  draw_top_bar(session);
  ImGui::BeginChild("middle", {0, -status_height});
  if (session.results.has_performances()) {
    draw_sidebar(session);
    ImGui::SameLine();
    ImGui::BeginGroup();
    draw_banner(session);
    draw_lesson(session);
    const Tab& tab = kTabs[static_cast<int>(session.viewing.view)];
    ImGui::BeginChild(tab.link_name);
    tab.draw(session);
    ImGui::EndChild();
    ImGui::EndGroup();
  } else {
    draw_welcome(session);
  }
  ImGui::EndChild();
  {
    const ui::Measured measured(status_height);
    draw_status_bar(session);
  }
  ImGui::End();
}

void apply_link(Session& session, const std::string& view, const std::string& settings) {
  const auto* tab = std::ranges::find(kTabs, view, &Tab::link_name);
  if (tab != kTabs.end()) session.viewing.view = static_cast<View>(tab - kTabs.begin());
  if (settings.empty()) return;
  try {
    Settings linked = read_settings(settings);
    linked.pieces.merge(Settings(session.project().settings).pieces);  // Other pieces keep their own.
    session.change("the link’s settings", [&](Project& project) { project.settings = linked; });
  } catch (const InputError& error) {
    session.notify(std::string("The link’s settings were not used. ") + error.what());
  }
}

void copy_link(const Session& session, View view) {
  Settings settings = session.project().settings;
  std::vector<std::string> addresses;
  std::vector<std::string> fetched_paths;
  for (const Input& input : session.project().inputs) {
    if (input.address.empty()) continue;
    addresses.push_back(input.address);
    fetched_paths.push_back(input.path);
  }
  // The names of the user's own files stay out of a link. Their piece's settings travel as those for every
  // piece.
  const auto is_fetched = [&](const std::string& id) {
    return std::ranges::any_of(fetched_paths, [&](const std::string& path) { return id.starts_with(path); });
  };
  std::erase_if(settings.pieces, [&](const auto& entry) { return !is_fetched(entry.first); });
  if (!is_fetched(session.results.selected().id)) {
    settings.every_piece = session.piece_settings();
    settings.every_piece.grid = {};
  }
  browser::copy_link(kTabs[static_cast<int>(view)].link_name, write_changed_settings(settings), addresses);
}

}  // namespace agogic::app
