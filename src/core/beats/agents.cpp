#include "core/beats/agents.hpp"

#include <algorithm>
#include <cmath>

#include "core/beats/search.hpp"

namespace agogic {
namespace {

/// An agent expects its next beat one period after its last, and corrects the period by part of each error.
struct AgentRule {
  struct Forecast {
    double due_seconds;
    double period_seconds;
    double log_period;
    double errors_per_second;  ///< The inverse of the error that is usual at this unsteadiness.
    double best_fit;
  };

  const PathWeights& weights;

  static Forecast begin(double seconds, double period_seconds, double unsteadiness) {
    return {seconds + period_seconds, period_seconds, std::log2(period_seconds),
            1 / (unsteadiness * period_seconds), std::log(Unsteadiness{}.octaves / unsteadiness)};
  }

  Forecast follow(const Forecast& forecast, const BeatStep& step, double unsteadiness) const {
    const double limit = 0.4 * forecast.period_seconds;  // Dixon's outer window. Beyond it lies a pause.
    const double error = std::min(step.interval_seconds - forecast.period_seconds, limit);
    return begin(step.seconds, forecast.period_seconds + weights.correction * error, unsteadiness);
  }

  /// A two-sided exponential density, rounded at its peak.
  double fit(const Forecast& forecast, double error_seconds) const {
    constexpr double kRounding = 0.3;
    const double error = error_seconds * forecast.errors_per_second;
    const double size = std::sqrt(error * error + kRounding * kRounding) - kRounding;
    return forecast.best_fit - size * (error < 0 ? weights.earliness : weights.lateness);
  }
};

}  // namespace

Induction induce_tempo(const Onsets& onsets) {
  std::vector<double> times;
  times.reserve(onsets.list.size());
  for (const Onset& onset : onsets.list) times.push_back(onset.seconds);
  return induce_tempo(times);
}

Trail run_agents(const Onsets& onsets, Preset preset, const Tuning& tuning) {
  const Induction induction = onsets.start_period_seconds ? Induction{} : induce_tempo(onsets);
  if (preset == Preset::kPaper) return run_paper_agents(onsets, induction);
  std::vector<double> periods = induction.periods_seconds;
  for (const double seconds : induction.periods_seconds)
    periods.push_back(2 * seconds);  // For slow movements.
  return BeamSearch(AgentRule{tuning.agents}, onsets, periods, tuning.agents, tuning).run();
}

}  // namespace agogic
