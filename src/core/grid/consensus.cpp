#include "core/grid/consensus.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "core/base/grid.hpp"

namespace agogic {
namespace {

// Gains and costs are in beats that everyone agrees on. They were chosen on the works of asap/train that the
// tracker had not been trained on.
constexpr double kSameBeatSeconds = 0.06;
/// A beat gains if more than this share of the ballots have it. A tie goes to the slower level.
constexpr double kQuorum = 0.54;
constexpr double kChangeCost = 0.5;     ///< For changing ballots at a beat that both have.
constexpr double kLevelChangeCost = 3;  ///< More, for each octave by which the tempo then changes.
constexpr double kHopCost = 4;          ///< For changing ballots between beats.
/// The path may start and end this many sites from either end, since ballots differ in their first and last
/// beats.
constexpr int kLooseEndSites = 6;
constexpr double kBarQuorum = 0.38;
constexpr double kMetreChangeCost = 0.8;
constexpr int kMostBeatsPerBar = 12;

/// One ballot's beat.
struct Vote {
  Beat beat;
  double interval_before = kMissing;  ///< To its neighbours in the ballot.
  double interval_after = kMissing;
  int ballot = 0;
  int site = 0;
  int previous = -1;        ///< The vote before it on the best path to it.
  double gain = -HUGE_VAL;  ///< Of that path.
};

/// The votes for one moment.
struct Site {
  int first = 0;
  int end = 0;
  double seconds = 0;
  double support = 0;  ///< The share of the ballots that have a beat here, of those that cover the place.
  double downbeat_support = 0;
  double confidence = 0;
};

std::vector<Vote> votes_by_time(std::span<const Ballot> ballots) {
  std::vector<Vote> votes;
  for (int ballot = 0; ballot < std::ssize(ballots); ++ballot) {
    const Ballot& beats = ballots[ballot];
    for (std::size_t index = 0; index < beats.size(); ++index) {
      if (is_missing(beats[index].seconds)) continue;
      Vote vote{.beat = beats[index], .ballot = ballot};
      if (index > 0) vote.interval_before = beats[index].seconds - beats[index - 1].seconds;
      if (index + 1 < beats.size()) vote.interval_after = beats[index + 1].seconds - beats[index].seconds;
      votes.push_back(vote);
    }
  }
  std::ranges::stable_sort(
      votes, {}, [](const Vote& vote) { return std::pair(vote.beat.seconds, vote.beat.confidence); });
  return votes;
}

std::vector<Site> gather_sites(std::vector<Vote>& votes) {
  std::vector<Site> sites;
  int covering = 0;
  for (int first = 0, end = 0; first < std::ssize(votes); first = end) {
    int leaving = 0;
    Site site{.first = first};
    for (; end < std::ssize(votes) && votes[end].beat.seconds - votes[first].beat.seconds <= kSameBeatSeconds;
         ++end) {
      Vote& vote = votes[end];
      vote.site = static_cast<int>(sites.size());
      covering += is_missing(vote.interval_before);
      leaving += is_missing(vote.interval_after);
      site.downbeat_support += vote.beat.position == 1;
      site.confidence += vote.beat.confidence;
    }
    site.end = end;
    site.seconds = votes[(first + end - 1) / 2].beat.seconds;
    site.support = std::min(1.0, 1.0 * (end - first) / covering);
    site.downbeat_support /= end - first;
    site.confidence = (site.confidence / (end - first) + site.support) / 2;
    sites.push_back(site);
    covering -= leaving;
  }
  return sites;
}

/// For arriving at a site by one ballot and leaving it by another.
double change_cost(const Vote& from, const Vote& to) {
  const double octaves = std::abs(std::log2(from.interval_before / to.interval_before));
  return kChangeCost + (is_missing(octaves) ? 0 : kLevelChangeCost * std::min(octaves, 1.0));
}

/// Viterbi's algorithm. Returns the last vote of the best path.
int find_best_path(std::vector<Vote>& votes, const std::vector<Site>& sites, std::size_t ballot_count) {
  std::vector<int> latest(ballot_count, -1);  // Each ballot's latest vote.
  int leader = -1;                            // The best vote of the latest site.
  int last = -1;
  for (int number = 0; number < std::ssize(sites); ++number) {
    const Site& site = sites[number];
    const std::span<Vote> here = std::span(votes).subspan(site.first, site.end - site.first);
    for (Vote& vote : here) {
      const auto consider = [&](int previous, double gain) {
        if (gain > vote.gain) std::tie(vote.previous, vote.gain) = std::pair(previous, gain);
      };
      const int own = latest[vote.ballot];
      if (own >= 0 && !is_missing(vote.interval_before)) consider(own, votes[own].gain);
      if (leader >= 0) consider(leader, votes[leader].gain - kHopCost);
      if (number < kLooseEndSites) consider(-1, 0);
      vote.gain += site.support - kQuorum;
    }
    leader = site.first + static_cast<int>(std::ranges::max_element(here, {}, &Vote::gain) - here.begin());
    for (int index = site.first; index < site.end; ++index) {
      Vote& vote = votes[index];
      latest[vote.ballot] = index;
      const double changed = votes[leader].gain - change_cost(votes[leader], vote);
      if (changed > vote.gain)
        std::tie(vote.previous, vote.gain) = std::pair(votes[leader].previous, changed);
    }
    if (number + kLooseEndSites >= std::ssize(sites) && (last < 0 || votes[leader].gain > votes[last].gain))
      last = leader;
  }
  return last;
}

std::vector<Site> choose_sites(std::span<const Ballot> ballots) {
  std::vector<Vote> votes = votes_by_time(ballots);
  const std::vector<Site> sites = gather_sites(votes);
  std::vector<Site> chosen;
  for (int index = find_best_path(votes, sites, ballots.size()); index >= 0; index = votes[index].previous)
    chosen.push_back(sites[votes[index].site]);
  std::ranges::reverse(chosen);
  return chosen;
}

/// The downbeats that most votes support, with few changes in the length of the bar.
std::vector<int> choose_downbeats(const std::vector<Site>& sites) {
  struct Bar {
    double gain = -HUGE_VAL;
    int previous_length = 0;
  };
  const int count = static_cast<int>(sites.size());
  // bars[first][length]: the best barring up to a bar of that length which starts at that beat.
  std::vector<std::array<Bar, kMostBeatsPerBar + 1>> bars(count);
  int last = 0;
  int last_length = 0;
  for (int first = 0; first < count; ++first) {
    for (int length = 1; length <= kMostBeatsPerBar; ++length) {
      Bar& bar = bars[first][length];
      if (first < length) bar.gain = 0;
      for (int before = 1; before <= std::min(kMostBeatsPerBar, first); ++before) {
        const double gain = bars[first - before][before].gain - (before == length ? 0 : kMetreChangeCost);
        if (gain > bar.gain) bar = {gain, before};
      }
      bar.gain += sites[first].downbeat_support - kBarQuorum;
      if (first + length >= count && bar.gain > bars[last][last_length].gain)
        std::tie(last, last_length) = std::pair(first, length);
    }
  }
  std::vector<int> downbeats;
  while (last_length > 0) {
    downbeats.push_back(last);
    last_length = bars[last][last_length].previous_length;
    last -= last_length;
  }
  return downbeats;
}

}  // namespace

Beats consensus(std::span<const Ballot> ballots) {
  const std::vector<Site> sites = choose_sites(ballots);
  Beats beats;
  for (const Site& site : sites) beats.push_back({site.seconds, 0, static_cast<float>(site.confidence)});
  if (std::ranges::none_of(sites, [](const Site& site) { return site.downbeat_support > 0; })) return beats;
  for (const int downbeat : choose_downbeats(sites)) beats[downbeat].position = 1;
  for (std::size_t index = 1; index < beats.size(); ++index)
    if (beats[index].position == 0 && beats[index - 1].position > 0)
      beats[index].position = beats[index - 1].position + 1;
  return beats;
}

}  // namespace agogic
