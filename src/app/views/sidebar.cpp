// The pieces and their performances.
#include <algorithm>

#include "app/browser.hpp"
#include "app/ui/screen_canvas.hpp"
#include "app/views/shared.hpp"
#include "app/views/views.hpp"

namespace agogic::app {
namespace {

/// What is worth saying of the piece's n-th member at the end of its line.
std::string remark_on(const Session& session, int member) {
  const Results& results = session.results;
  const Performance& performance = results.library->performance(results.selected_piece().members[member]);
  if (std::ranges::count(results.study.cast->plan.scores, member) > 0) return "score";
  if (results.study.grid &&
      std::ranges::count(results.study.grid->built.set_aside, performance.id, &GridNotice::id) > 0)
    return "set aside";
  if (session.project().corrections.contains(performance.id)) return "corrected";
  const Outcome<Lane>& lane = results.member_lanes[member];
  return lane ? "F " + fixed(lane->measures.f_measure, 2) : "";
}

void draw_line(Session& session, int member) {
  const int index = session.results.selected_piece().members[member];
  const Performance& performance = session.results.library->performance(index);
  ImGui::PushID(member);
  if (ImGui::Selectable("##line", index == session.results.performance)) session.select(index);
  ImGui::PopID();
  const std::string remark = remark_on(session, member);
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip))
    ui::tooltip(performance.id + (remark.starts_with("F ")
                                      ? "\nF: how well the tracked beats match the annotation, from 0 to 1."
                                      : ""));
  ui::ScreenCanvas canvas;
  const float pad = ImGui::GetStyle().ItemSpacing.x;
  const Box line{ImGui::GetItemRectMin().x + pad, ImGui::GetItemRectMin().y, ImGui::GetItemRectMax().x - pad,
                 ImGui::GetItemRectMax().y};
  canvas.text({line.left, line.centre().y},
              canvas.fitted(performance.name, line.width() - canvas.text_width(remark) - pad),
              {canvas.theme.text});
  canvas.text({line.right, line.centre().y}, remark,
              {remark == "set aside" ? canvas.theme.fault : canvas.theme.muted, Align::kRight});
}

void draw_list(Session& session, float height) {
  const std::vector<int>& members = session.results.selected_piece().members;
  const int selected = std::ranges::find(members, session.results.performance) - members.begin();
  ImGui::BeginChild("list", {0, height});
  static std::string last_selected;
  const float line = ImGui::GetTextLineHeightWithSpacing();
  if (std::exchange(last_selected, session.results.selected().id) != last_selected)
    ImGui::SetScrollY(
        std::min(std::max(ImGui::GetScrollY(), (selected + 1) * line - height), selected * line));
  ImGuiListClipper clipper;
  clipper.Begin(members.size());
  while (clipper.Step())
    for (int member = clipper.DisplayStart; member < clipper.DisplayEnd; ++member) draw_line(session, member);
  ImGui::EndChild();

  mirror::Item item{.role = "select", .name = "Performance", .value = 1.0 * selected};
  for (int member = 0; member < std::ssize(members); ++member) {
    const std::string remark = remark_on(session, member);
    item.options.push_back(session.results.library->performance(members[member]).name +
                           (remark.empty() ? "" : ", " + remark));
  }
  if (const auto picked = ui::describe(std::move(item)).value; picked && *picked < members.size())
    session.select(members[*picked]);
}

void draw_piece_choice(Session& session) {
  const std::vector<Piece>& pieces = session.results.library->pieces;
  if (pieces.size() == 1) return ui::heading(pieces.front().title);
  std::vector<std::string> titles;
  titles.reserve(pieces.size());
  for (const Piece& piece : pieces) titles.push_back(piece.title);
  ui::heading(count_of(pieces.size(), "piece"),
              "Files are grouped by their music, and each piece is analysed by itself.");
  if (int piece = session.results.piece; ui::choice("", piece, titles, {.name = "Piece"}))
    session.select(pieces[piece].members.front());
}

}  // namespace

void draw_sidebar(Session& session) {
  static float foot_height = 0;
  const ui::Panel panel("sidebar", std::min(12.4F * ui::em(), 0.22F * ImGui::GetContentRegionAvail().x), 0);
  draw_piece_choice(session);
  draw_list(session, std::max(ImGui::GetContentRegionAvail().y - foot_height, 3 * ui::em()));
  const ui::Measured measured(foot_height);
  ImGui::Separator();
  const ui::Row row;
  if (ui::small_button("Add files", {"You can also drop files anywhere on the page."}))
    browser::open("files");
  if (ui::small_button("Add a folder", {})) browser::open("folder");
  if (ui::small_button("Data sets", {"Open a public data set."})) browser::open("data-sets");
  if (ui::small_button("Lessons", {"Three short lessons on a simulated example."})) start_lesson(session, 0);
  if (ui::small_button("Earlier work", {"Other work that this browser has kept."}))
    browser::open("earlier-work");
  if (ui::small_button("Remove", {"Take the selected performance out of the analysis."}))
    session.change("removing a performance",
                   [&](Project& project) { project.removed.push_back(session.results.selected().id); });
  if (ui::small_button("Clear", {"Close all the files. Undo brings them back."})) session.clear();
}

}  // namespace agogic::app
