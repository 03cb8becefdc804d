#include "app/figures/beat_figures.hpp"

#include <algorithm>

#include "app/figures/roll_parts.hpp"
#include "core/base/statistics.hpp"

namespace agogic::app {
namespace {

/// More lines than this would hide the notes, so only every so many are drawn.
constexpr std::size_t kMostLinks = 700;

Point start_of(const Frame& frame, const Note& note) { return frame.pixel(note.onset_seconds, note.pitch); }

Frame draw_roll(Canvas& canvas, Box box, const Performance& performance, Range seconds) {
  const Plot plot(canvas, box, {performance.name + ": time (s)", seconds, {}, false, false},
                  pitch_axis(*performance.sequence, seconds));
  canvas.notes(performance.sequence, plot.frame, canvas.theme.note);
  return plot.frame;
}

}  // namespace

Figure alignment_figure(const Performance& reference, const Performance& performance,
                        const Alignment& alignment, Range seconds) {
  return {"Alignment of " + performance.name,
          "Lines join the notes that are the same in both. Drag to move, and use the wheel to zoom.",
          {980, 560},
          [=, &reference, &performance, &alignment](Canvas& canvas, Box box) {
            const Theme& theme = canvas.theme;
            const std::vector<Note>& upper_notes = reference.sequence->notes;
            const std::vector<Note>& lower_notes = performance.sequence->notes;
            const auto note_at = [&](double time) -> int {
              return std::ranges::lower_bound(lower_notes, time, {}, &Note::onset_seconds) -
                     lower_notes.begin();
            };
            const auto link_at = [&](double time) {
              return std::ranges::lower_bound(alignment.links, note_at(time), {}, &NoteLink::performance);
            };
            const std::span links(link_at(seconds.from), link_at(seconds.to));
            std::vector<double> linked_times;
            for (const NoteLink& link : links)
              linked_times.push_back(upper_notes[link.reference].onset_seconds);

            legend(canvas, box,
                   {{"The same note", theme.series[0].faded(0.6F)},
                    {"A note with no partner", theme.fault, Mark::kRing}});
            const Frame upper = draw_roll(canvas, box.cut_top(box.height() / 2), reference,
                                          links.size() > 1 ? range_of(linked_times, 0.02) : seconds);
            Frame lower = draw_roll(canvas, box, performance, seconds);
            const std::size_t step = 1 + links.size() / kMostLinks;
            for (std::size_t i = 0; i < links.size(); i += step)
              canvas.line(start_of(upper, upper_notes[links[i].reference]),
                          start_of(lower, lower_notes[links[i].performance]),
                          theme.series[0].faded(links.size() > 150 ? 0.13F : 0.3F));
            if (const int end = note_at(seconds.to);
                end - note_at(seconds.from) < 4 * static_cast<int>(kMostLinks))
              for (int note = note_at(seconds.from); note < end; ++note)
                if (!std::ranges::binary_search(links, note, {}, &NoteLink::performance))
                  mark(canvas, start_of(lower, lower_notes[note]), Mark::kRing, theme.fault);
            lower.box.top = upper.box.top;
            return lower;
          }};
}

Figure interval_histogram(const Induction& induction) {
  return {"Intervals between onsets",
          "How often each interval occurs between nearby onsets. The agents start from the best clusters of "
          "intervals.",
          {720, 300},
          [&induction](Canvas& canvas, Box box) {
            const Theme& theme = canvas.theme;
            const Colour hypothesis = colour_of(theme, Tracker::kAgents);
            legend(canvas, box,
                   {{"Intervals", theme.note},
                    {"Clusters, deeper for a higher score", theme.series[4].faded(0.6F)},
                    {"Tempo hypotheses", hypothesis}});
            const std::vector<double> counts(induction.histogram.begin(), induction.histogram.end());
            const Plot plot(canvas, box, {"Interval (s)", {0, counts.size() * Induction::kBinSeconds}},
                            {"Count", {0, range_of(counts).to}, {}, true});
            double best = 0;
            for (const IntervalCluster& cluster : induction.clusters) best = std::max(best, cluster.score);
            constexpr double kHalfWidth = Induction::kClusterWidthSeconds / 2;
            for (const IntervalCluster& cluster : induction.clusters)
              plot.shade({cluster.seconds - kHalfWidth, cluster.seconds + kHalfWidth},
                         theme.series[4].faded(0.6F * cluster.score / best));
            for (std::size_t bin = 0; bin < counts.size(); ++bin)
              plot.cell({bin * Induction::kBinSeconds, (bin + 1) * Induction::kBinSeconds}, {0, counts[bin]},
                        theme.note);
            for (const double period : induction.periods_seconds) plot.vertical(period, hypothesis, 2);
            return plot.frame;
          }};
}

}  // namespace agogic::app
