#include <algorithm>
#include <cmath>

#include "core/beats/agents.hpp"

namespace agogic {
namespace {

// The constants are Dixon's.
constexpr double kOpeningSeconds = 5;
constexpr double kInnerWindowSeconds = 0.04;
constexpr double kEarlyWindow = 0.2;  // Of the period.
constexpr double kLateWindow = 0.4;
constexpr double kCorrection = 1.0 / 50;
constexpr double kGreatestChange = 0.2;
constexpr double kSamePeriodSeconds = 0.02;
constexpr double kSamePhaseSeconds = 0.04;
constexpr double kExpirySeconds = 10;

struct Agent {
  double first_period_seconds = 0;
  double period_seconds = 0;
  double beat_seconds = 0;
  double score = 0;
  int footprint = Footprint::kNone;
  bool duplicate = false;
};

class Agency {
 public:
  Agency(const Onsets& onsets, const Induction& induction)
      : onsets_(onsets.list),
        started_(onsets.start_period_seconds.has_value()),
        periods_(started_ ? std::vector{*onsets.start_period_seconds} : induction.periods_seconds) {}

  Trail run() && {
    for (std::size_t onset = 0; onset < onsets_.size(); ++onset) advance(static_cast<int>(onset));
    if (!agents_.empty()) trail_.winner = best().footprint;
    return std::move(trail_);
  }

 private:
  const Agent& best() const { return *std::ranges::max_element(agents_, {}, &Agent::score); }

  void advance(int onset) {
    const Onset& event = onsets_[onset];
    const Agent leader = agents_.empty() ? Agent{} : best();
    std::erase_if(agents_,
                  [&](const Agent& agent) { return event.seconds - agent.beat_seconds > kExpirySeconds; });
    for (std::size_t i = 0, count = agents_.size(); i < count; ++i) consider(i, onset);
    if (event.fixed)
      std::erase_if(agents_, [&](const Agent& agent) { return agent.beat_seconds != event.seconds; });

    const bool restart = agents_.empty();
    if (restart) {
      forebear_ = leader;
      opening_ends_seconds_ = started_ ? event.seconds : event.seconds + kOpeningSeconds;
    }
    if (restart || event.seconds < opening_ends_seconds_) open(onset);
    if (event.fixed) opening_ends_seconds_ = event.seconds;
    remove_duplicates();
    if (event.seconds >= opening_ends_seconds_) trail_.tidy(agents_);  // Until then `forebear_` is needed.
  }

  /// An agent for each tempo hypothesis, continuing the path of the last to die.
  void open(int onset) {
    for (const double period_seconds : periods_) {
      Agent agent = forebear_;
      agent.first_period_seconds = agent.period_seconds = period_seconds;
      take(agent, onset, std::max(1, beats_until(agent, onset)), 1);
      agents_.push_back(agent);
    }
  }

  int beats_until(const Agent& agent, int onset) const {
    return static_cast<int>(
        std::clamp((onsets_[onset].seconds - agent.beat_seconds) / agent.period_seconds + 0.5, 0.0, 1e6));
  }

  void consider(std::size_t index, int onset) {
    Agent agent = agents_[index];
    const int beats = beats_until(agent, onset);
    const double error = onsets_[onset].seconds - agent.beat_seconds - beats * agent.period_seconds;
    const double window = (error < 0 ? kEarlyWindow : kLateWindow) * agent.first_period_seconds;
    if (beats < 1 || std::abs(error) > window) return;
    if (std::abs(error) > kInnerWindowSeconds) agents_.push_back(agent);  // The clone ignores the event.
    const double corrected = agent.period_seconds + kCorrection * error;
    if (std::abs(corrected / agent.first_period_seconds - 1) < kGreatestChange)
      agent.period_seconds = corrected;
    take(agent, onset, beats, 1 - 0.5 * std::abs(error) / window);
    agents_[index] = agent;
  }

  void take(Agent& agent, int onset, int beats, double nearness) {
    agent.beat_seconds = onsets_[onset].seconds;
    agent.score += nearness * onsets_[onset].salience;
    agent.footprint = trail_.add({agent.footprint, onset, beats, static_cast<float>(agent.period_seconds),
                                  static_cast<float>(agent.score)});
  }

  void remove_duplicates() {
    std::ranges::stable_sort(agents_, {}, &Agent::period_seconds);
    for (auto a = agents_.begin(); a != agents_.end(); ++a)
      for (auto b = a + 1;
           !a->duplicate && b != agents_.end() && b->period_seconds - a->period_seconds <= kSamePeriodSeconds;
           ++b)
        if (!b->duplicate && std::abs(a->beat_seconds - b->beat_seconds) <= kSamePhaseSeconds)
          (a->score < b->score ? a : b)->duplicate = true;
    std::erase_if(agents_, [](const Agent& agent) { return agent.duplicate; });
  }

  const std::vector<Onset>& onsets_;
  bool started_;
  std::vector<double> periods_;
  std::vector<Agent> agents_;
  Agent forebear_;
  double opening_ends_seconds_ = 0;
  Trail trail_;
};

}  // namespace

Trail run_paper_agents(const Onsets& onsets, const Induction& induction) {
  return Agency(onsets, induction).run();
}

}  // namespace agogic
