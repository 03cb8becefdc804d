#include "core/beats/cues.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

namespace agogic {
namespace {

constexpr float kTraitMemory = 0.85F;  // For each event: about two beats of running notes.
constexpr float kChromaMemory = 0.7F;  // About one beat.
constexpr int kFurthestDominance = 8;

/// Beyond these limits a length or a gap says no more.
float log_seconds(double seconds) { return std::log(std::clamp(static_cast<float>(seconds), 0.03F, 3.0F)); }

/// Keeps the sign of a difference and bounds its size.
float soften(float difference) { return difference / (0.3F + std::abs(difference)); }

float cosine(std::span<const float> a, std::span<const float> b) {
  const auto dot = [](auto x, auto y) { return std::inner_product(x.begin(), x.end(), y.begin(), 0.0F); };
  return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b) + 1e-6F);
}

std::array<float, 12> chroma_of(const Event& event) {
  std::array<float, 12> chroma{};
  for (int pitch_class = 0; pitch_class < 12; ++pitch_class)
    chroma[pitch_class] = (event.pitch_classes >> pitch_class) & 1;
  return chroma;
}

template <std::size_t kCount>
void blend(std::array<float, kCount>& mean, const std::array<float, kCount>& value, float memory) {
  for (std::size_t i = 0; i < kCount; ++i) mean[i] = memory * mean[i] + (1 - memory) * value[i];
}

}  // namespace

Cues::Cues(const std::vector<Event>& events, bool causal) : events_(events), causal_(causal) {
  traits_.reserve(events.size());
  for (std::size_t i = 0; i < events.size(); ++i) traits_.push_back(traits_of(i));
  past_ = contexts(-1);
  if (!causal) future_ = contexts(1);
}

Cues::Traits Cues::traits_of(std::size_t index) const {
  const Event& event = events_[index];
  const bool pitched = event.pitch_classes != 0;
  Traits traits{};
  // No hands play more: beyond this an event is a doubling in the file, or damage.
  traits[kLoudness] = std::log(std::clamp<float>(event.summed_velocity, 1, 1500));
  traits[kSize] = std::log(std::clamp<float>(event.note_count, 1, 12));
  traits[kPeak] = event.highest_velocity / 32.0F;
  traits[kDepth] = pitched ? (60 - event.lowest_pitch) / 12.0F : 0;
  traits[kHeight] = pitched ? (event.highest_pitch - 60) / 12.0F : 0;
  traits[kGapBefore] = log_seconds(index > 0 ? event.seconds - events_[index - 1].seconds : 1);
  traits[kGapAfter] =
      log_seconds(index + 1 < events_.size() ? events_[index + 1].seconds - event.seconds : 1);
  traits[kLength] = log_seconds(event.length_seconds);
  traits[kBassLength] = log_seconds(event.bass_length_seconds);
  traits[kPedal] = event.pedalled;
  return traits;
}

std::vector<Cues::Context> Cues::contexts(int direction) const {
  std::vector<Context> all(events_.size());
  Context running;
  for (std::size_t step = 0; step < all.size(); ++step) {
    const std::size_t i = direction < 0 ? step : all.size() - 1 - step;
    if (step == 0) running.traits = traits_[i];
    all[i] = running;
    blend(running.traits, traits_[i], kTraitMemory);
    blend(running.chroma, chroma_of(events_[i]), kChromaMemory);
  }
  return all;
}

/// Over how many events in a row this one is the greater, from 0 towards 1.
float Cues::dominance(std::size_t event, int direction, Trait trait) const {
  int span = 0;
  for (std::size_t i = event + direction; span < kFurthestDominance; i += direction, ++span)
    if (i < traits_.size() && traits_[i][trait] >= traits_[event][trait]) break;
  return span / (span + 3.0F);
}

void Cues::add_contrasts(std::size_t event, int direction, const Context& context) {
  const int known = causal_ ? kLength : kTraits;
  const Traits& own = traits_[event];
  for (int trait = 0; trait < known; ++trait) cues_[count_++] = own[trait] - context.traits[trait];
  for (const int distance : {1, 2}) {
    const std::size_t neighbour = event + direction * distance;  // Wraps round ahead of the first.
    const Traits& other = neighbour < traits_.size() ? traits_[neighbour] : own;
    for (int trait = 0; trait < known; ++trait) cues_[count_++] = soften(own[trait] - other[trait]);
  }
  for (const Trait trait : {kLoudness, kDepth, kLength})
    if (trait < known) cues_[count_++] = dominance(event, direction, trait);
  cues_[count_++] = cosine(chroma_of(events_[event]), context.chroma);
}

std::span<const float> Cues::of(std::size_t event) {
  const Traits& own = traits_[event];
  count_ = 0;
  for (const float cue : {1.0F, own[kGapBefore], own[kSize], events_[event].note_count == 1 ? 1.0F : 0.0F})
    cues_[count_++] = cue;
  add_contrasts(event, -1, past_[event]);
  if (!causal_) {
    add_contrasts(event, 1, future_[event]);
    const float harmony_kept = cosine(past_[event].chroma, future_[event].chroma);
    for (const float cue : {own[kLength], own[kPedal], harmony_kept}) cues_[count_++] = cue;
  }
  return std::span(cues_).first(count_);
}

float log_odds(std::span<const float> cues, std::span<const float> weights) {
  assert(cues.size() == weights.size());
  return std::inner_product(cues.begin(), cues.end(), weights.begin(), 0.0F);
}

}  // namespace agogic
