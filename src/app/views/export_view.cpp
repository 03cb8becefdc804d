// Saving and sharing.
#include "app/browser.hpp"
#include "app/state/corrections.hpp"
#include "app/views/catalogue.hpp"
#include "app/views/shared.hpp"
#include "app/views/views.hpp"
#include "core/base/error.hpp"
#include "core/io/beat_writer.hpp"
#include "core/io/midi_writer.hpp"
#include "core/pipeline/board.hpp"
#include "core/pipeline/piece_tables.hpp"

namespace agogic::app {
namespace {

std::string piece_stem(const Session& session) {
  return ui::file_name(session.results.selected_piece().title);
}

/// Tells the user if what is to be saved is past a limit of its format.
void saving(Session& session, const std::function<void()>& save) {
  try {
    save();
  } catch (const InputError& error) {
    session.notify(std::string("Nothing was saved. ") + error.what());
  }
}

void save_project(Session& session) {
  session.run([&session, name = piece_stem(session), project = session.project(),
               revision = session.history.revision()](Board& board) {
    const Outcome<std::string> file = board.ask(revision, [&] { return SaveJob{project}; });
    if (file) browser::download({name + ".agogic", *file});
    if (!file.error.empty()) session.notify("The project was not saved. " + file.error);
    return !file.pending();
  });
}

void save_everything(Session& session) {
  session.wants_everything = true;
  session.run([&session](Board& board) {
    if (board.workload().waiting > 0) return false;
    session.wants_everything = false;
    if (session.results.has_performances())
      saving(session, [&] { browser::download_bundle(piece_stem(session) + ".zip", everything(session)); });
    return true;
  });
}

void section(const std::string& title, const std::string& text) {
  ImGui::Dummy({0, ui::em() / 3});
  ui::heading(title);
  ui::paragraph(text, ui::Tone::kMuted);
}

void beat_exports(Session& session) {
  const Performance& performance = session.results.selected();
  const PerformanceStudy& study = session.results.beats;
  const Beats& beats = study.adjusted ? study.adjusted->beats : working_beats(session);
  const std::string stem = ui::file_name(performance.name);
  section("Beats of " + performance.name,
          "The beats that you hear as clicks, with your corrections. In the MIDI file they are the tempo "
          "map, so a notation program puts the bar lines right.");
  const ui::Row row;
  const ui::Dimmed dimmed(beats.empty() || session.results.study.grid.pending());
  for (const BeatFormatInfo& format : kBeatFormats)
    if (ui::button(std::string(format.name)))
      browser::download({stem + std::string(format.ending), write_beats(beats, format.format)});
  if (ui::button("MIDI with bar lines", {.enabled = performance.sequence != nullptr}))
    saving(session,
           [&] { browser::download({stem + "_barred.mid", write_midi(*performance.sequence, beats)}); });
}

}  // namespace

void draw_export(Session& session) {
  const ui::Panel panel("export", 0, 0);
  section("Project",
          "One file with your inputs, corrections, settings and seed. It reopens to the same results, here "
          "or on the command line.");
  if (ui::button("Save the project", {.enabled = !session.has_errands(), .strong = true}))
    save_project(session);

  section(
      "Everything for " + session.results.selected_piece().title,
      "Every figure as SVG and PNG, every table as CSV and LaTeX, each performance’s beats and barred MIDI, "
      "and the settings used. Single figures and tables are saved by the buttons at their top right.");
  if (ui::button("Save everything as a zip", {.enabled = !session.has_errands()})) save_everything(session);

  beat_exports(session);

  section("Beat grid", "A row for each beat and a column for each performance, in seconds.");
  const Outcome<GridJob::Result>& grid = session.results.study.grid;
  if (ui::button("Save the grid as CSV", {.enabled = static_cast<bool>(grid)}))
    browser::download(ui::spreadsheet_file(piece_stem(session) + "_grid", grid_table(grid->grid)));

  section("Link",
          "It opens a view with your settings, and offers to fetch any files that came from the web. Your "
          "own files and corrections are not in it.");
  const ui::Row row;
  static View linked = View::kOverview;
  ui::choice("To", linked, {"Overview", "Beats", "Alignment", "Clusters", "Models", "Check"},
             {.name = "View to link to"});
  if (ui::button("Copy a link")) copy_link(session, linked);
}

}  // namespace agogic::app
