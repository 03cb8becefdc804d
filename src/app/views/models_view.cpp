// The model selection test.
#include "app/figures/model_figures.hpp"
#include "app/views/shared.hpp"
#include "app/views/views.hpp"
#include "core/pipeline/piece_tables.hpp"

namespace agogic::app {
namespace {

void draw_verdict(Session& session) {
  const ui::Panel panel("verdict", 0, -1);
  const ShownTiming& shown = session.results.shown;
  ui::heading("What does a pianist’s choice of timing depend on?");
  if (ready(session, shown.comparison)) {
    const ui::Dimmed dimmed(shown.models_stale);
    ui::status(shown.comparison->verdict);
    for (const std::string& note : shown.comparison->notes) ui::paragraph(note, ui::Tone::kMuted);
  }
  const ui::Row row;
  PieceSettings settings = session.piece_settings();
  phrase_length_control(session, settings);
  cluster_count_control(settings);
  ui::choice("Smoothing", settings.models.smoothing, {"Sums to 1", "The paper’s equation 3"},
             {"What is added to each count, so that nothing has probability 0. The paper’s form is for "
              "replication: its models do not sum to 1."});
  session.change_piece("a setting of the models", settings);
}

void draw_tables(const Comparison& comparison) {
  const Halves halves(0.6F);
  const float height = (4.6F + 1.24F * comparison.scores.size()) * ui::em();
  {
    const ui::Panel panel("scores", halves.left_width, height);
    ui::show(score_table(comparison));
  }
  halves.next();
  {
    const ui::Panel panel("intervals", 0, height);
    ui::show(model_intervals(comparison));
  }
  const Halves lower;
  {
    const ui::Panel panel("one", lower.left_width, height);
    ui::show(one_performance_table(comparison));
  }
  lower.next();
  {
    const ui::Panel panel("complexity", 0, height);
    ui::show(complexity_table(comparison));
  }
}

}  // namespace

void draw_models(Session& session) {
  const ShownTiming& shown = session.results.shown;
  draw_verdict(session);
  if (!shown.comparison || shown.comparison->scores.empty()) return;
  const ui::Dimmed dimmed(shown.models_stale);
  draw_tables(*shown.comparison);
  {
    const ui::Panel panel("curves", 0, -1);
    if (ready(session, shown.curves)) {
      ui::show(learning_figure(*shown.curves), 21 * ui::em());
      ui::paragraph(shown.curves->smoothness);
      ui::show(smoothness_table(*shown.curves));
    }
  }
  const ui::Panel panel("gaps", 0, -1);
  ui::show(gap_table(*shown.comparison));
}

}  // namespace agogic::app
