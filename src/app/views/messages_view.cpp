// Files that could not be read, questions about ambiguous ones, and other notices.
#include <algorithm>

#include "app/views/shared.hpp"
#include "app/views/views.hpp"
#include "core/pipeline/board.hpp"

namespace agogic::app {
namespace {

constexpr std::size_t kBannerLines = 2;
constexpr std::size_t kMostDroppedByHand = 30;
/// Of one kind. A long list says no more than its start and its length.
constexpr std::size_t kMostListed = 60;

const std::vector<Problem>& problems_of(const Session& session) {
  static const std::vector<Problem> kNone;
  return session.results.library ? session.results.library->collection.problems : kNone;
}

std::string text_of(const Problem& problem) { return problem.path + ": " + problem.message; }

std::vector<std::string> notices_of(const Session& session) {
  std::vector<std::string> notices = session.notices;
  if (!session.results.library.error.empty()) notices.push_back(session.results.library.error);
  return notices;
}

void draw_question(Session& session, const Problem& problem) {
  static std::map<std::string, ColumnChoice> answers;
  const Preview& preview = problem.preview;
  ColumnChoice& answer = answers.try_emplace(problem.path, preview.suggestion).first->second;
  ImGui::PushID(problem.path.c_str());
  Table table{"The start of " + problem.path};
  for (const std::string& title : preview.header) table.columns.push_back({title});
  for (const auto& row : preview.rows) {
    auto& cells = table.rows.emplace_back();
    for (const std::string& text : row) cells.push_back({text});
  }
  if (!table.columns.empty()) ui::show(table);
  const ui::Row row;
  std::vector<std::string> columns = preview.header;
  columns.insert(columns.begin(), "Every column");
  int column = answer.column + 1;
  ui::choice("Column", column, columns, {"The one that holds the beats."});
  answer.column = column - 1;
  ui::choice("Unit", answer.unit,
             {"Seconds", "Milliseconds", "Frames", "Tempo in beats/min", "Seconds between beats"});
  if (int rate = answer.sample_rate;
      answer.unit == TimeUnit::kFrames && ui::stepper("Frames a second", rate, 1, 1'000'000))
    answer.sample_rate = rate;
  if (ui::button("Read it so", {.strong = true})) {
    session.change("choosing a column", [&](Project& project) {
      std::erase_if(project.column_choices,
                    [&](const ColumnChoice& choice) { return choice.path == answer.path; });
      project.column_choices.push_back(answer);
    });
  }
  ImGui::PopID();
}

void draw_kind(Session& session, ProblemKind kind, const std::string& title, ui::Tone tone) {
  const std::size_t count = std::ranges::count(problems_of(session), kind, &Problem::kind);
  if (count == 0) return;
  ui::heading(title + " (" + std::to_string(count) + ")");
  std::size_t listed = 0;
  for (const Problem& problem : problems_of(session)) {
    if (problem.kind != kind || ++listed > kMostListed) continue;
    ui::paragraph(text_of(problem), tone);
    if (kind == ProblemKind::kAmbiguous) draw_question(session, problem);
  }
  if (count > kMostListed)
    ui::paragraph("And " + std::to_string(count - kMostListed) + " more.", ui::Tone::kMuted);
}

}  // namespace

std::size_t message_count(const Session& session) {
  return problems_of(session).size() + notices_of(session).size() + !session.storage_fault.empty() +
         !session.project().removed.empty();
}

void draw_messages(Session& session) {
  const ui::Panel panel("messages", 0, -1);
  if (message_count(session) == 0) ui::paragraph("There are no messages.", ui::Tone::kMuted);
  if (!session.storage_fault.empty()) ui::status(session.storage_fault, ui::Tone::kFault);
  for (const std::string& notice : notices_of(session)) ui::status(notice, ui::Tone::kFault);
  draw_kind(session, ProblemKind::kAmbiguous, "Files that need your answer", ui::Tone::kPlain);
  draw_kind(session, ProblemKind::kRefused, "Files that could not be read", ui::Tone::kFault);
  draw_kind(session, ProblemKind::kWarning, "Read, with a warning", ui::Tone::kPlain);
  draw_kind(session, ProblemKind::kForeign, "Not for Agogic", ui::Tone::kMuted);
  const ui::Row row;
  if (!session.notices.empty() && ui::button("Dismiss the notices")) session.notices.clear();
  if (const std::size_t removed = session.project().removed.size();
      removed > 0 && ui::button("Bring back " + count_of(removed, "removed performance")))
    session.change("bringing performances back", [](Project& project) { project.removed.clear(); });
  if (!session.results.has_performances() && !session.project().inputs.empty() && ui::button("Clear"))
    session.clear();
}

void draw_banner(Session& session) {
  static ResultKey dismissed = 0;
  if (session.viewing.view == View::kMessages) return;
  std::vector<std::string> lines = notices_of(session);
  const std::vector<Problem>& problems = problems_of(session);
  // A data set's scores, audio and licence are not worth an interruption, but one such file dropped by hand
  // is.
  const bool by_hand = session.project().inputs.size() <= kMostDroppedByHand;
  for (const Problem& problem : problems)
    if (problem.kind != ProblemKind::kForeign || by_hand) lines.push_back(text_of(problem));
  if (key_of(lines) == dismissed) lines.clear();
  if (lines.empty() && session.storage_fault.empty()) return;

  const ui::Panel panel("banner", 0, -1);
  if (!session.storage_fault.empty()) ui::status(session.storage_fault, ui::Tone::kFault);
  if (lines.empty()) return;
  const ui::Row row;
  for (const std::string& line : std::span(lines).first(std::min(lines.size(), kBannerLines)))
    ui::status(line, ui::Tone::kFault);
  if (ui::button(lines.size() > kBannerLines ? "See all " + std::to_string(lines.size()) : "Details"))
    session.viewing.view = View::kMessages;
  if (ui::button("Dismiss")) dismissed = key_of(lines);
}

}  // namespace agogic::app
