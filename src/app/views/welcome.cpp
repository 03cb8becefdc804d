// The empty page.
#include <algorithm>

#include "app/browser.hpp"
#include "app/state/example.hpp"
#include "app/views/shared.hpp"
#include "app/views/views.hpp"

namespace agogic::app {

void draw_welcome(Session& session) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float width = std::min(room.x, 41 * ui::em());
  const bool has_messages = message_count(session) > 0;
  ImGui::SetCursorPos(
      {(room.x - width) / 2, has_messages ? 0 : std::max((room.y - 27 * ui::em()) / 2.5F, 0.0F)});
  ImGui::BeginChild("column", {width, 0}, ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysAutoResize);
  if (has_messages) draw_messages(session);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(1.8F, 1.5F) * ui::em());
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0.4F, 0.55F) * ui::em());
  {
    const ui::Panel panel("welcome", 0, -1);
    ui::heading("Drop performance MIDI files here", "", ui::Font::kTitle);
    ui::paragraph(
        "Agogic finds the beats, shows which timing shape each pianist chose for each phrase, and tests what "
        "those choices depend on. Nothing is uploaded: your files stay in this browser.");
    {
      const ui::Row row;
      if (ui::button("Try an example",
                     {.help = "24 simulated performances of a short waltz, whose timing clusters are known.",
                      .strong = true}))
        load_example(session);
      if (ui::button("Open files")) browser::open("files");
      if (ui::button("Open a folder")) browser::open("folder");
      if (ui::button("Open a public data set")) browser::open("data-sets");
      if (ui::button("Earlier work")) browser::open("earlier-work");
    }
    ImGui::Separator();
    ui::heading("What to drop");
    ui::paragraph("One MIDI file, to see and hear its beats.", ui::Tone::kMuted);
    ui::paragraph("Several performances of a piece, with or without a score, for a Tempo Variegation Map.",
                  ui::Tone::kMuted);
    ui::paragraph(
        "Beat annotations: Sonic Visualiser, Audacity, JAMS, plain times, or a table of many performers.",
        ui::Tone::kMuted);
    ui::paragraph("A folder or zip of annotated MIDI files, to score the trackers and find suspect data.",
                  ui::Tone::kMuted);
    ImGui::Separator();
    ui::heading("Three short lessons");
    const ui::Row row;
    lesson_buttons(session);
  }
  ImGui::PopStyleVar(2);
  ImGui::EndChild();
}

}  // namespace agogic::app
