#include "app/figures/check_figures.hpp"

#include "app/draw/plot.hpp"
#include "app/figures/beat_figures.hpp"
#include "core/pipeline/check_tables.hpp"

namespace agogic::app {

Figure score_against_difficulty(const CheckReport& report, MeasureKind kind, bool deviation) {
  return {"Score against difficulty",
          "A dot for each tracker on each annotated performance. Harder performances lie further right.",
          {720, 420},
          [=, rows = std::span(report.rows).first(report.performed)](Canvas& canvas, Box box) {
            std::vector<Key> keys;
            keys.reserve(kTrackers.size());
            for (const Tracker tracker : kTrackers)
              keys.push_back({title_of(tracker), colour_of(canvas.theme, tracker)});
            legend(canvas, box, keys);
            std::vector<double> difficulties;
            difficulties.reserve(rows.size());
            for (const CheckRow& row : rows)
              difficulties.push_back(deviation ? 100 * row.difficulty.deviation_share : row.difficulty.rci);
            const double top = kind == MeasureKind::kRho ? 100 : 1;
            const Plot plot(canvas, box,
                            {deviation ? "Deviation of the beat intervals (% of their mean)"
                                       : "Rhythmic complexity index",
                             range_of(difficulties)},
                            {column_of(kind).title, {-0.03 * top, 1.03 * top}});
            const bool crowded = rows.size() > 200;
            for (std::size_t i = 0; i < rows.size(); ++i)
              for (const TrackerScore& score : rows[i].scores)
                if (const double value = value_of(score.measures, kind); !is_missing(value + difficulties[i]))
                  canvas.dot(plot.frame.pixel(difficulties[i], value), crowded ? 2 : 3.2F,
                             colour_of(canvas.theme, score.tracker).faded(0.65F));
            return plot.frame;
          }};
}

}  // namespace agogic::app
