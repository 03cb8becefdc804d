// The inputs of the fitted salience: how an event stands out from its neighbours.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "core/beats/events.hpp"

namespace agogic {

class Cues {
 public:
  /// With `causal`, an event's cues use nothing that happens after its onset: no lengths, no later events.
  Cues(const std::vector<Event>& events, bool causal);

  /// Valid until the next call. The first cue is the constant 1.
  std::span<const float> of(std::size_t event);

 private:
  /// In order: those known at the onset, then those known later.
  enum Trait {
    kLoudness,
    kPeak,
    kDepth,
    kHeight,
    kSize,
    kGapBefore,
    kLength,
    kBassLength,
    kGapAfter,
    kPedal
  };
  static constexpr int kTraits = kPedal + 1;
  using Traits = std::array<float, kTraits>;
  using Chroma = std::array<float, 12>;

  /// Running means over the events to one side.
  struct Context {
    Traits traits{};
    Chroma chroma{};
  };

  Traits traits_of(std::size_t event) const;
  std::vector<Context> contexts(int direction) const;
  void add_contrasts(std::size_t event, int direction, const Context& context);
  float dominance(std::size_t event, int direction, Trait trait) const;

  const std::vector<Event>& events_;
  bool causal_;
  std::vector<Traits> traits_;
  std::vector<Context> past_;
  std::vector<Context> future_;
  std::array<float, 96> cues_{};
  std::size_t count_ = 0;
};

/// The linear part of a logistic regression.
float log_odds(std::span<const float> cues, std::span<const float> weights);

}  // namespace agogic
