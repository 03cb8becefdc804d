#include "app/views/tracker_settings.hpp"

namespace agogic::app {

void tracker_settings(Session& session) {
  CheckOptions options = session.project().settings.trackers;
  TrackOptions& tracking = options.tracking;
  ui::choice("Start", options.protocol, {"Unaided", "From two true beats"},
             {"The paper’s two protocols: find the tempo alone, or be given the first two annotated beats."});
  ui::choice("Agents", tracking.preset, {"Default", "As published"},
             {"The paper’s constants follow rubato less closely than the default."});
  int salience = tracking.salience ? static_cast<int>(*tracking.salience) + 1 : 0;
  if (ui::choice("Salience", salience,
                 {"Default", "Fitted", "Fitted, no lengths", "Additive", "Additive, no lengths",
                  "Multiplicative", "Multiplicative, no lengths"},
                 {"How strongly a chord asks to be a beat, for the agents and Kalman: from its loudness, its "
                  "bass note and its length."}))
    tracking.salience = salience > 0 ? std::optional(kSaliences[salience - 1]) : std::nullopt;
  ui::checkbox("Kalman on-line", tracking.online,
               {"On-line, the tracker never looks ahead, as an accompanist cannot."});
  if (options != session.project().settings.trackers)
    session.change("a setting of the trackers",
                   [&](Project& project) { project.settings.trackers = options; });
}

}  // namespace agogic::app
