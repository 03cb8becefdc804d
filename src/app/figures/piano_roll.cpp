#include <algorithm>
#include <cmath>

#include "app/figures/beat_figures.hpp"
#include "app/figures/roll_parts.hpp"
#include "core/base/statistics.hpp"
#include "core/pipeline/check_tables.hpp"

namespace agogic::app {
namespace {

/// Beats that are closer together than this many pixels are drawn as ticks alone.
constexpr float kRoomForMarks = 7;

struct ShownLane {
  std::string name;
  const Lane* lane;
  Colour colour;
  bool judged = false;  ///< Its misses and extras are marked.
};

std::vector<ShownLane> lanes_of(const Theme& theme, const PerformanceStudy& study) {
  std::vector<ShownLane> lanes;
  const auto add = [&](std::string name, const Outcome<Lane>& lane, Colour colour, bool judged = false) {
    if (lane) lanes.push_back({std::move(name), lane.value.get(), colour, judged && study.annotated});
  };
  const BeatOrigin origin = study.working.origin;
  if (origin != BeatOrigin::kTracked) add(working_name(study), study.working.lane, theme.text);
  add("Adjusted", study.adjusted, theme.series[3]);
  if (origin != BeatOrigin::kAnnotated) add("Annotated", study.annotated, theme.muted);
  for (const auto& [tracker, lane] : study.tracked)
    add(title_of(tracker), lane, colour_of(theme, tracker), true);
  return lanes;
}

std::span<const Beat> in_view(const Beats& beats, Range seconds) {
  return {std::ranges::lower_bound(beats, seconds.from, {}, &Beat::seconds),
          std::ranges::upper_bound(beats, seconds.to, {}, &Beat::seconds)};
}

void draw_lane(Canvas& canvas, const Frame& frame, const ShownLane& shown, double row,
               const PerformanceStudy& study) {
  const Lane& lane = *shown.lane;
  const auto beats = in_view(lane.beats, frame.x);
  const bool roomy = beats.size() * kRoomForMarks < frame.box.width();
  const auto tick = [&](double seconds, double from, double to, Colour colour, float width) {
    const float x = frame.x_pixel(seconds);
    canvas.fill({x - width / 2, frame.y_pixel(row + from), x + width / 2, frame.y_pixel(row + to)}, colour);
  };
  for (const Beat& beat : beats) {
    const bool extra =
        shown.judged && lane.matching.of_estimate[&beat - lane.beats.data()] == BeatMatching::kUnpaired;
    const double half = beat.position == 1 ? 0.42 : 0.25;
    if (!roomy) {
      tick(beat.seconds, -0.35, extra ? 0 : 0.35, extra ? canvas.theme.fault : shown.colour, 1);
    } else if (extra) {
      mark(canvas, frame.pixel(beat.seconds, row), Mark::kCross, canvas.theme.fault);
    } else {
      tick(beat.seconds, -half, half, shown.colour, beat.position == 1 ? 3 : 2);
    }
  }
  if (!shown.judged) return;
  for (const Beat& beat : in_view(study.annotated->beats, frame.x)) {
    if (lane.matching.of_reference[&beat - study.annotated->beats.data()] != BeatMatching::kUnpaired)
      continue;
    if (roomy) {
      mark(canvas, frame.pixel(beat.seconds, row), Mark::kRing, canvas.theme.fault);
    } else {
      tick(beat.seconds, 0, 0.35, canvas.theme.fault, 1);
    }
  }
}

Frame draw_lanes(Canvas& canvas, Box box, Range seconds, const std::vector<ShownLane>& lanes,
                 const PerformanceStudy& study) {
  Axis y{.range = {lanes.size() - 0.5, -0.5}, .margin_em = kRollMarginEm};
  for (const ShownLane& lane : lanes) y.ticks.push_back({1.0 * y.ticks.size(), lane.name});
  const Plot plot(canvas, box, time_axis(seconds, true), y);
  for (double row = 0; const ShownLane& lane : lanes) draw_lane(canvas, plot.frame, lane, row++, study);
  return plot.frame;
}

/// Beats as lines over a plot, with each bar's number at the top where there is room.
void draw_beat_lines(Canvas& canvas, const Plot& plot, const Beats& beats, Colour colour, bool numbered) {
  const auto shown = in_view(beats, plot.frame.x);
  if (shown.size() * kRoomForMarks > plot.frame.box.width()) return;
  int bar = std::ranges::count(beats.data(), shown.data(), 1, &Beat::position);
  float free_from = 0;
  for (const Beat& beat : shown) {
    plot.vertical(beat.seconds, colour.faded(beat.position == 1 ? 0.55F : 0.2F));
    if (beat.position != 1 || !numbered) continue;
    const std::string number = std::to_string(++bar);
    const float x = plot.frame.x_pixel(beat.seconds) + 3;
    if (x < free_from) continue;
    canvas.text({x, plot.frame.box.top + canvas.em / 2}, number, {canvas.theme.muted});
    free_from = x + canvas.text_width(number) + 3;
  }
}

void draw_doubts(Canvas& canvas, const Plot& plot, const PerformanceStudy& study) {
  if (!study.working.lane) return;
  const Beats& beats = study.working.lane->beats;
  for (const Beat& beat : in_view(beats, plot.frame.x)) {
    if (beat.confidence >= kDoubtfulBelow) continue;
    const double before = &beat == &beats.front() ? beat.seconds - 0.2 : (&beat - 1)->seconds;
    const double after = &beat == &beats.back() ? beat.seconds + 0.2 : (&beat + 1)->seconds;
    plot.shade({(before + beat.seconds) / 2, (beat.seconds + after) / 2}, canvas.theme.doubt.faded(0.18F));
  }
}

void draw_notes(Canvas& canvas, Box box, Range seconds, const Performance& performance,
                const PerformanceStudy& study) {
  const Plot plot(canvas, box, time_axis(seconds, true), pitch_axis(*performance.sequence, seconds));
  draw_doubts(canvas, plot, study);
  const Colour tracker_colour = colour_of(canvas.theme, study.shown);
  const bool only_tracked = study.working.origin == BeatOrigin::kTracked;
  if (const Outcome<Lane>& tracked = study.tracked.at(study.shown); tracked && !only_tracked)
    draw_beat_lines(canvas, plot, tracked->beats, tracker_colour, false);
  if (study.working.lane)
    draw_beat_lines(canvas, plot, study.working.lane->beats,
                    only_tracked ? tracker_colour : canvas.theme.text, true);
  canvas.notes(performance.sequence, plot.frame, canvas.theme.note);
}

Frame draw_tempo(Canvas& canvas, Box box, Range seconds, const std::vector<ShownLane>& lanes) {
  std::vector<double> tempi;
  for (const ShownLane& shown : lanes) {
    std::vector<double> own;
    for (const Beat& beat : in_view(shown.lane->beats, seconds))
      own.push_back(shown.lane->bpm[&beat - shown.lane->beats.data()]);
    std::erase_if(own, is_missing);
    // One doubled beat must not flatten the whole curve.
    if (!own.empty()) tempi.insert(tempi.end(), {quantile(own, 0), quantile(own, 0.99)});
  }
  const Plot plot(canvas, box, time_axis(seconds),
                  {.label = "Beats/min", .range = range_of(tempi, 0.1), .margin_em = kRollMarginEm});
  for (auto shown = lanes.rbegin(); shown != lanes.rend(); ++shown)
    plot.series(interval_middles(shown->lane->beats), shown->lane->bpm, shown->colour,
                shown + 1 == lanes.rend() ? 1.8F : 1.2F);
  return plot.frame;
}

std::vector<Key> keys_of(const Theme& theme, const std::vector<ShownLane>& lanes,
                         const PerformanceStudy& study) {
  std::vector<Key> keys;
  keys.reserve(lanes.size());
  for (const ShownLane& lane : lanes) keys.push_back({lane.name, lane.colour});
  if (std::ranges::any_of(lanes, &ShownLane::judged))
    keys.insert(keys.end(), {{"Missed", theme.fault, Mark::kRing}, {"Extra", theme.fault, Mark::kCross}});
  const auto doubtful = [](const Beat& beat) { return beat.confidence < kDoubtfulBelow; };
  if (study.working.lane && std::ranges::any_of(study.working.lane->beats, doubtful))
    keys.push_back({"Doubtful", theme.doubt.faded(0.35F)});
  return keys;
}

}  // namespace

Colour colour_of(const Theme& theme, Tracker tracker) { return theme.series[static_cast<int>(tracker)]; }

std::string working_name(const PerformanceStudy& study) {
  static constexpr const char* kNames[] = {"Corrected", "Annotated", "Grid"};
  return study.working.origin == BeatOrigin::kTracked ? title_of(study.shown)
                                                      : kNames[static_cast<int>(study.working.origin)];
}

Figure piano_roll(const Performance& performance, const PerformanceStudy& study, Range seconds,
                  Underlay underlay) {
  return {"Beats of " + performance.name,
          "The notes against time, with a lane of ticks for each source of beats; taller ticks are "
          "downbeats. Drag to move, and use the wheel to zoom.",
          {980, 560},
          [=, &performance, &study](Canvas& canvas, Box box) {
            const std::vector<ShownLane> lanes = lanes_of(canvas.theme, study);
            legend(canvas, box, keys_of(canvas.theme, lanes, study));
            const Box lane_box = box.cut_top((std::max<float>(lanes.size(), 1) + 0.45F) * canvas.em);
            Frame frame = draw_lanes(canvas, lane_box, seconds, lanes, study);
            const float share = underlay == Underlay::kTempo ? 0.72F : 0.45F;
            if (performance.sequence)
              draw_notes(canvas, box.cut_top(share * (box.height() - 2.6F * canvas.em)), seconds, performance,
                         study);
            if (underlay == Underlay::kAgents && study.agents) {
              frame.box.bottom = draw_agents(canvas, box, seconds, study).box.bottom;
            } else if (underlay == Underlay::kTempogram && study.kalman) {
              frame.box.bottom = draw_tempogram(canvas, box, seconds, study).box.bottom;
            } else {
              frame.box.bottom = draw_tempo(canvas, box, seconds, lanes).box.bottom;
            }
            return frame;
          }};
}

}  // namespace agogic::app
