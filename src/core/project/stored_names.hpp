// The names of the settings' choices, in project files and on the command line.
#pragma once

#include <algorithm>

#include "core/project/project.hpp"

namespace agogic {

template <typename Enum>
using EnumNames = std::vector<std::pair<Enum, std::string_view>>;

template <typename Enum, std::size_t kCount>
EnumNames<Enum> own_names(const std::array<Enum, kCount>& values) {
  EnumNames<Enum> names;
  for (const Enum value : values) names.emplace_back(value, name_of(value));
  return names;
}

inline EnumNames<Tracker> stored_names(Tracker) { return own_names(kTrackers); }
inline EnumNames<Salience> stored_names(Salience) { return own_names(kSaliences); }
inline EnumNames<Preset> stored_names(Preset) {
  return {{Preset::kDefault, "default"}, {Preset::kPaper, "paper"}};
}
inline EnumNames<Protocol> stored_names(Protocol) {
  return {{Protocol::kInduced, "induced"}, {Protocol::kStarted, "started"}};
}
inline EnumNames<GridEvidence> stored_names(GridEvidence) {
  using enum GridEvidence;
  return {{kAnnotations, "annotations"},
          {kScore, "score"},
          {kOnePerformance, "one-performance"},
          {kTracking, "tracking"}};
}
inline EnumNames<TimeUnit> stored_names(TimeUnit) {
  using enum TimeUnit;
  return {{kSeconds, "seconds"},
          {kMilliseconds, "milliseconds"},
          {kFrames, "frames"},
          {kBpm, "bpm"},
          {kIntervals, "intervals"}};
}
inline EnumNames<Normalisation> stored_names(Normalisation) {
  using enum Normalisation;
  return {{mean, "mean"}, {log, "log"}, {z_score, "z-score"}, {none, "none"}};
}
inline EnumNames<Covariance> stored_names(Covariance) {
  return {{Covariance::full, "full"}, {Covariance::diagonal, "diagonal"}, {Covariance::shared, "shared"}};
}
inline EnumNames<Smoothing> stored_names(Smoothing) {
  return {{Smoothing::normalised, "normalised"}, {Smoothing::paper, "paper"}};
}

template <typename Enum>
std::string_view stored_name(Enum value) {
  const EnumNames<Enum> names = stored_names(value);
  return std::ranges::find(names, value, &EnumNames<Enum>::value_type::first)->second;
}

}  // namespace agogic
