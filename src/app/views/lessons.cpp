// Three guided lessons on the simulated example.
#include <array>

#include "app/state/example.hpp"
#include "app/views/shared.hpp"
#include "app/views/views.hpp"

namespace agogic::app {
namespace {

struct Step {
  View view;
  Underlay underlay;
  const char* text;
};

struct Lesson {
  const char* title;
  std::array<Step, 4> steps;
};

using enum View;
using enum Underlay;

constexpr std::array<Lesson, 3> kLessons{{
    {"How trackers find the beat",
     {{{kBeats, kTempo,
        "This is a simulated waltz, so its true beats are known: they are the top lane. A tracker sees only "
        "the notes. Press Play, and set Clicks to Tracker to hear what it found."},
       {kBeats, kAgents,
        "The multi-agent tracker guesses tempi from the intervals between onsets, and starts an agent for "
        "each guess. Each grey line is an agent predicting beats; the one that lands on the strongest notes "
        "wins. Raise Syncopation: notes come early, and the agents are drawn off the beat."},
       {kBeats, kTempogram,
        "The Kalman tracker holds a belief about the next beat and the tempo, with an uncertainty, and "
        "corrects it at each beat. The shading shows how well a pulse of each period fits the notes; half "
        "and double the true period fit too. Raise Rubato, and watch the path bend."},
       {kBeats, kTempo,
        "A ring is a missed beat and a cross an extra one; F, in the table, balances the two. Raise Noise "
        "until a tracker fails. A tracker at half or double the tempo has not lost the pulse, only the "
        "metrical level: AMLt forgives that, and CMLt does not."}}}},
    {"From tempo curves to a TVM",
     {{{kAlignment, kTempo,
        "Tempo is one over the time from a beat to the next. Here all the performances lie on one axis of "
        "bars, so their curves can be compared. The green lines cut them into phrases of four bars."},
       {kClusters, kTempo,
        "Each phrase’s tempo is divided by its mean, which leaves its shape. A Gaussian mixture sorts the "
        "shapes into clusters, drawn on the right. The simulator planted four: an arch, a slowing down, a "
        "hesitant start and a Viennese lilt."},
       {kClusters, kTempo,
        "The Tempo Variegation Map colours each phrase of each performance by its cluster. A column of one "
        "colour is a phrase on which the pianists agree. Choose a phrase under the map, and hear it in the "
        "shape of each cluster."},
       {kClusters, kTempo,
        "The number of clusters is the smallest that predicts unseen performances as well as any. Lower "
        "Rubato or raise Noise: as the shapes sink into the noise, the data support fewer clusters."}}}},
    {"Which model wins, and why",
     {{{kModels, kTempo,
        "What decides a pianist’s shape for a phrase? Nothing (IM), where the phrase is in the piece (PM), "
        "the shape just played (SM), or both (JM). Each model is trained on most of the performances and "
        "tested on the rest."},
       {kModels, kTempo,
        "Cross entropy is how surprised a model is by the test performances, in bits; lower is better. "
        "Change what the simulated pianists’ choice depends on, and see whether the verdict finds it."},
       {kModels, kTempo,
        "The joint model has by far the most parameters. Trained on one performance it knows too little, and "
        "simpler models can beat it. The curves further down show each model improving with more data."},
       {kModels, kTempo,
        "A difference counts only if it would survive another sample of pianists: that is what the intervals "
        "show. Lower Performances to five or six, and the verdict has to say that it cannot tell."}}}},
}};

void go_to(Session& session, LessonPlace place) {
  const Step& step = kLessons[place.lesson].steps[place.step];
  session.viewing.lesson = place;
  session.viewing.view = step.view;
  session.viewing.underlay = step.underlay;
}

void example_controls(Session& session) {
  SimulationOptions& options = session.viewing.example;
  const SimulationOptions before = options;
  ui::slider("Rubato", options.rubato, 0, 3,
             {"How far the simulated pianists bend the tempo: 0 is a metronome."});
  ui::slider("Noise", options.noise, 0, 5, {"How uneven their playing is."});
  ui::slider("Syncopation", options.syncopation, 0, 1,
             {"The share of beats whose notes come half a beat early."});
  if (session.viewing.view == kModels) {
    ui::choice("Choice depends on", options.dependence, {"Nothing", "Position", "Previous shape", "Both"},
               {"The truth that the models try to find."});
    ui::stepper("Performances", options.performances, 2, 60);
  }
  if (options != before) load_example(session);
}

}  // namespace

void start_lesson(Session& session, int lesson) {
  session.viewing.example = {};
  load_example(session);
  go_to(session, {lesson, 0});
}

void lesson_buttons(Session& session) {
  for (int lesson = 0; lesson < std::ssize(kLessons); ++lesson)
    if (ui::button(kLessons[lesson].title)) start_lesson(session, lesson);
}

void draw_lesson(Session& session) {
  if (!session.viewing.lesson) return;
  const auto [number, step] = *session.viewing.lesson;
  const Lesson& lesson = kLessons[number];
  const bool last_step = step + 1 == std::ssize(lesson.steps);
  const bool last_lesson = number + 1 == std::ssize(kLessons);
  ImGui::PushStyleColor(ImGuiCol_Border, ui::packed(ui::theme().accent));
  const ui::Panel panel("lesson", 0, -1);
  ImGui::PopStyleColor();
  ui::heading("Lesson " + std::to_string(number + 1) + ": " + lesson.title + " (" + std::to_string(step + 1) +
              " of " + std::to_string(lesson.steps.size()) + ")");
  ui::status(lesson.steps[step].text);
  const ui::Row row;
  if (ui::button("Back", {.enabled = step > 0})) go_to(session, {number, step - 1});
  if (ui::button(!last_step    ? "Next"
                 : last_lesson ? "Finish"
                               : "Next lesson",
                 {.strong = true, .name = "Continue"})) {
    if (!last_step) {
      go_to(session, {number, step + 1});
    } else if (!last_lesson) {
      start_lesson(session, number + 1);
    } else {
      session.viewing.lesson.reset();
    }
  }
  if (ui::button("Close", {.name = "Close the lesson"})) session.viewing.lesson.reset();
  ui::gap();
  example_controls(session);
}

}  // namespace agogic::app
