// The timing clusters: the map, its settings, and the figures drawn from it.
#include <algorithm>
#include <climits>
#include <cmath>

#include "app/figures/timing_figures.hpp"
#include "app/views/shared.hpp"
#include "app/views/views.hpp"
#include "core/pipeline/piece_tables.hpp"

namespace agogic::app {
namespace {

constexpr std::size_t kMostPairsNamed = 12;

void settings_controls(Session& session) {
  PieceSettings settings = session.piece_settings();
  TimingOptions& timing = settings.timing;
  phrase_length_control(session, settings);
  cluster_count_control(settings);
  ui::choice("Tempo", timing.normalisation, {"÷ mean", "Log", "z-score", "As played"},
             {"How each phrase’s tempo is normalised, so that clusters sort shapes and not fast players from "
              "slow."});
  ui::stepper("Smoothing", timing.smoothing_beats, 1, 9,
              {"The width in beats of a moving average over the tempo; 1 is none."});
  ui::choice("Covariance", timing.covariance, {"Full", "Diagonal", "Shared"},
             {"How phrases may vary within a cluster: in any way, beat by beat independently, or alike in "
              "all clusters."});
  int floor = std::lround(-std::log10(std::clamp(timing.floor, 1e-6, 1.0)));
  constexpr double kFloors[] = {1, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6};
  if (ui::choice(
          "Floor", floor, {"1", "0.1", "0.01", "0.001", "0.0001", "0.00001", "0.000001"},
          {"The least variance of a beat within a cluster. The best number of clusters depends on it."}))
    timing.floor = kFloors[floor];
  if (int seed = timing.seed;
      ui::stepper("Seed", seed, 0, INT_MAX, {"The same seed always gives the same result."}))
    timing.seed = settings.models.seed = seed;
  session.change_piece("a setting of the clusters", settings);
  ui::choice("Rows by", session.viewing.row_order, {"Name", "Similarity"},
             {"By similarity, performances with like tempo curves are neighbours."});
}

void listening_controls(Session& session) {
  const ShownTiming& shown = session.results.shown;
  const Timing& timing = *shown.timing;
  int number = session.viewing.phrase + 1;
  ui::stepper("Phrase", number, 1, timing.phrases.size());
  const int phrase = session.viewing.phrase = number - 1;
  const int row = row_of(shown.grid->grid, session.viewing.performance_id);
  if (row < 0) return ui::paragraph("The selected file is not a row of the map.", ui::Tone::kMuted);
  const int label = timing.labels[row][phrase];
  if (label == kNoCluster) return ui::status("Not played.", ui::Tone::kMuted);
  const GridRow& played = shown.grid->grid.rows[row];
  if (ui::button("Hear it", {"Hear this phrase of the selected performance.", "H"}))
    open_phrase(session, row);
  ui::paragraph("or in the shape of cluster", ui::Tone::kMuted);
  for (int cluster = 0; cluster < std::ssize(timing.clusters); ++cluster) {
    const std::string name = std::to_string(cluster + 1);
    if (!ui::button(name, {.help = "The same notes, with this cluster’s timing.",
                           .name = "Hear it in cluster " + name}))
      continue;
    const std::vector<double> retimed = retime_phrase(timing, played, phrase, cluster);
    if (!retimed.empty())
      session.listening.play_passage(
          {retimed.front(), retimed.back()},
          Warp(std::span(played.seconds).subspan(timing.phrases[phrase].first), retimed));
  }
  ui::status(played.name + " plays it in cluster " + std::to_string(label + 1) + ".", ui::Tone::kMuted);
}

void draw_pair(const char* id, const Figure& left, const Figure& right) {
  const Halves halves;
  ImGui::PushID(id);
  {
    const ui::Panel panel("left", halves.left_width, 18 * ui::em());
    ui::show(left);
  }
  halves.next();
  {
    const ui::Panel panel("right", 0, 18 * ui::em());
    ui::show(right);
  }
  ImGui::PopID();
}

void draw_similarity(const BeatGrid& grid, const Similarity& similarity) {
  const ui::Panel panel("similarity", 0, -1);
  ui::show(similarity_matrix(grid, similarity),
           std::clamp(0.75F * grid.rows.size() + 6, 16.0F, 48.0F) * ui::em());
  for (const auto [first, second] : std::span(similarity.near_identical)
                                        .first(std::min(similarity.near_identical.size(), kMostPairsNamed)))
    ui::paragraph(grid.rows[first].name + " and " + grid.rows[second].name +
                      " are nearly identical (correlation " +
                      fixed(similarity.correlation[first][second], 3) + "): they may be one recording.",
                  ui::Tone::kFault);
}

}  // namespace

void draw_clusters(Session& session) {
  const ShownTiming& shown = session.results.shown;
  {
    const ui::Panel panel("map", 0, -1);
    {
      const ui::Row row;
      settings_controls(session);
    }
    show_map(session, std::clamp(0.72F * (shown.grid ? shown.grid->grid.rows.size() : 0) + 4, 22.0F, 60.0F) *
                          ui::em());
    if (!shown.timing) return;
    const ui::Dimmed dimmed(shown.timing_stale);
    {
      const ui::Row row;
      listening_controls(session);
    }
    for (const std::string& note : shown.timing->notes) ui::paragraph(note, ui::Tone::kMuted);
    ui::paragraph("Mean log-likelihood a phrase: " + fixed(shown.timing->log_likelihood, 2) + ".",
                  ui::Tone::kMuted);
  }
  const ui::Dimmed dimmed(shown.timing_stale);
  const Timing& timing = *shown.timing;
  draw_pair("use", clusters_by_position(timing), cluster_transitions(timing));
  if (!timing.selection.curve.empty())
    draw_pair("count", count_selection(timing), information_criteria(timing));
  if (shown.grid->grid.rows.size() > 1) draw_similarity(shown.grid->grid, timing.similarity);
  const ui::Panel panel("tables", 0, -1);
  ui::show(centroid_table(timing));
  const Table& labels =
      cached_table("labels", shown.timing.key, [&] { return label_table(shown.grid->grid, timing); });
  if (const auto row = ui::show(labels, 14 * ui::em())) open_phrase(session, *row);
}

}  // namespace agogic::app
