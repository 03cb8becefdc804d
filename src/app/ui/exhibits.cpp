#include "app/ui/exhibits.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <numeric>

#include "app/browser.hpp"
#include "app/ui/screen_canvas.hpp"
#include "app/ui/widgets.hpp"

namespace agogic::app::ui {
namespace {

/// A longer table is mirrored from its top, in the order shown; its exports hold every row.
constexpr std::size_t kMirroredRows = 100;
/// ImGui's limit is 512.
constexpr std::size_t kShownColumns = 500;

struct Sorting {
  int column = -1;
  bool descending = false;
};

/// Draws a title with buttons at the right, and returns the label of the one pressed.
std::string title_bar(const std::string& title, const std::string& help,
                      const std::vector<std::string>& formats) {
  const float buttons = 2.15F * em() * formats.size();
  const float start = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - buttons;
  ImGui::PushFont(font(Font::kBold));
  ImGui::PushTextWrapPos(start);
  ImGui::TextUnformatted(title.c_str());
  ImGui::PopTextWrapPos();
  ImGui::PopFont();
  describe({"heading", title, help});
  ImGui::SameLine(start);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {1, ImGui::GetStyle().ItemSpacing.y / 2});
  std::string pressed;
  const Row row;
  for (const std::string& format : formats) {
    std::string action = (format == "Copy" ? "Copy " : "Save ") + title;
    if (format != "Copy") action += " as " + format;
    if (small_button(format, {.help = action, .name = action})) pressed = format;
  }
  ImGui::PopStyleVar();
  return pressed;
}

std::vector<std::size_t> row_order(const Table& table, Sorting sorting) {
  std::vector<std::size_t> order(table.rows.size());
  std::iota(order.begin(), order.end(), 0);
  if (sorting.column < 0 || sorting.column >= std::ssize(table.columns)) return order;
  std::ranges::stable_sort(order, [&](std::size_t first, std::size_t second) {
    const Cell& a = table.rows[sorting.descending ? second : first][sorting.column];
    const Cell& b = table.rows[sorting.descending ? first : second][sorting.column];
    if (is_missing(a.value) != is_missing(b.value)) return is_missing(b.value) != sorting.descending;
    return is_missing(a.value) ? a.text < b.text : a.value < b.value;
  });
  return order;
}

void draw_header(const Table& table, Sorting& sorting) {
  ImGui::TableSetupScrollFreeze(1, 1);
  ImGui::TableNextRow();
  ImGui::PushStyleColor(ImGuiCol_Text, packed(theme().muted));
  for (int column = 0; column < ImGui::TableGetColumnCount(); ++column) {
    ImGui::TableNextColumn();
    ImGui::PushID(column);
    const bool sorted = sorting.column == column;
    const char* arrow = !sorted ? "" : sorting.descending ? " ↓" : " ↑";
    if (selectable(table.columns[column].title + arrow, false))
      sorting = {column, sorted && !sorting.descending};
    if (ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip | ImGuiHoveredFlags_AllowWhenOverlappedByItem))
      tooltip(table.columns[column].help);
    ImGui::PopID();
  }
  ImGui::PopStyleColor();
}

bool draw_row(const std::vector<Cell>& row, bool openable) {
  bool opened = false;
  ImGui::TableNextRow();
  for (const Cell& cell : std::span(row).first(ImGui::TableGetColumnCount())) {
    ImGui::TableNextColumn();
    if (cell.best) ImGui::TableSetBgColor(ImGuiTableBgTarget_CellBg, packed(theme().accent.faded(0.14F)));
    ImGui::PushFont(font(cell.best ? Font::kBold : Font::kBody));
    if (openable && &cell == row.data()) {
      opened = selectable(cell.text, false, ImGuiSelectableFlags_SpanAllColumns);
    } else {
      ImGui::TextUnformatted(cell.text.c_str());
    }
    ImGui::PopFont();
  }
  return opened;
}

/// The keyboard's way to sort a long table and to open one of its rows.
std::optional<std::size_t> long_table_controls(const Table& table, const std::vector<std::size_t>& order,
                                               Sorting& sorting) {
  static std::map<std::string, int> chosen_rows;
  const Row row;
  std::vector<std::string> titles{"the files' order"};
  for (const Column& column : table.columns) titles.push_back(column.title);
  int index = sorting.column + 1;
  choice("Sort by", index, titles, {.name = "Sort " + table.title + " by"});
  sorting.column = index - 1;
  checkbox("Descending", sorting.descending, {.name = table.title + ", descending"});
  gap();
  int& chosen = chosen_rows.try_emplace(table.title, 1).first->second;
  stepper("Row", chosen, 1, order.size(), {.name = "Row of " + table.title});
  const Hint hint{"A click on a row opens it too.", "", chosen <= std::ssize(order), false,
                  "Open row of " + table.title};
  return button("Open", hint) ? std::optional(order[chosen - 1]) : std::nullopt;
}

void mirror_table(const Table& table, const std::vector<std::size_t>& order) {
  mirror::Item item{.role = "table", .name = table.title, .value = 1.0 * table.columns.size()};
  for (const Column& column : table.columns) item.options.push_back(column.title);
  for (const std::size_t row : std::span(order).first(std::min(order.size(), kMirroredRows)))
    for (const Cell& cell : table.rows[row]) item.options.push_back(cell.text + (cell.best ? " (best)" : ""));
  describe(std::move(item));
}

}  // namespace

std::string file_stem(const std::string& title) {
  std::string stem;
  for (const unsigned char letter : title) {
    if (std::isalnum(letter) != 0 || letter >= 0x80) {
      stem += static_cast<char>(std::tolower(letter));
    } else if (!stem.empty() && stem.back() != '-') {
      stem += '-';
    }
  }
  if (stem.ends_with('-')) stem.pop_back();
  return stem.empty() ? "untitled" : stem;
}

std::string file_name(std::string name) {
  const auto forbidden = [](unsigned char letter) {
    return letter < ' ' || std::string_view(R"(/\:*?"<>|)").contains(letter);
  };
  std::ranges::replace_if(name, forbidden, '_');
  return name;
}

Pointing show_bare(const Figure& figure, float width, float height) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::InvisibleButton(figure.title.c_str(), {std::max(width, 1.0F), std::max(height, 1.0F)});
  Pointing pointing;
  if (!ImGui::IsItemVisible()) return pointing;
  ScreenCanvas canvas;
  pointing.frame = figure.draw(canvas, {corner.x, corner.y, corner.x + width, corner.y + height});
  const ImVec2 pointer = ImGui::GetMousePos();
  pointing.hovered = ImGui::IsItemHovered() && pointing.frame.box.contains({pointer.x, pointer.y});
  pointing.clicked =
      pointing.hovered && ImGui::IsItemDeactivated() && ImGui::GetIO().MouseDragMaxDistanceSqr[0] < 25;
  pointing.x = pointing.frame.x_value(pointer.x);
  pointing.y = pointing.frame.y_value(pointer.y);
  return pointing;
}

Pointing show(const Figure& figure, float height) {
  const float top = ImGui::GetCursorPosY();
  const std::string format = title_bar(figure.title, figure.explanation, {"SVG", "PNG"});
  if (format == "SVG") browser::download({file_stem(figure.title) + ".svg", to_svg(figure, relative_width)});
  if (format == "PNG")
    browser::download_as_png({file_stem(figure.title) + ".svg", to_svg(figure, relative_width)});
  const ImVec2 room = ImGui::GetContentRegionAvail();
  height = height > 0 ? height - (ImGui::GetCursorPosY() - top) : room.y + height;
  const Pointing pointing = show_bare(figure, room.x, std::max(height, 7 * em()));
  describe({"figure", figure.title, figure.explanation});
  return pointing;
}

std::optional<std::size_t> show(const Table& table, float height) {
  static std::map<std::string, Sorting> sortings;
  const std::string format = title_bar(table.title, "", {"CSV", "LaTeX", "Copy"});
  if (format == "CSV") browser::download(spreadsheet_file(file_stem(table.title), table));
  if (format == "LaTeX") browser::download({file_stem(table.title) + ".tex", to_latex(table)});
  if (format == "Copy") browser::copy_text(to_csv(table, '\t'));

  Sorting& sorting = sortings[table.title];
  const std::vector<std::size_t> order = row_order(table, sorting);
  const bool scrolls = height > 0;
  std::optional<std::size_t> opened = scrolls ? long_table_controls(table, order, sorting) : std::nullopt;
  const float line = em() + 2 * ImGui::GetStyle().CellPadding.y;
  const float whole = (table.rows.size() + 1) * line + ImGui::GetStyle().ScrollbarSize + 2;
  constexpr ImGuiTableFlags kFlags = ImGuiTableFlags_BordersInnerH | ImGuiTableFlags_SizingFixedFit |
                                     ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY;
  if (ImGui::BeginTable(table.title.c_str(), std::min(table.columns.size(), kShownColumns), kFlags,
                        {0, scrolls ? std::min(height, whole) : whole})) {
    draw_header(table, sorting);
    ImGuiListClipper clipper;
    clipper.Begin(order.size());
    while (clipper.Step()) {
      for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
        ImGui::PushID(row);
        if (draw_row(table.rows[order[row]], scrolls)) opened = order[row];
        ImGui::PopID();
      }
    }
    ImGui::EndTable();
  }
  mirror_table(table, order);
  return opened;
}

File spreadsheet_file(const std::string& stem, const Table& table) {
  return {stem + ".csv", "\xEF\xBB\xBF" + to_csv(table)};
}

}  // namespace agogic::app::ui
