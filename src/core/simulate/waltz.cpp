#include "core/simulate/waltz.hpp"

#include <array>

namespace agogic::waltz {
namespace {

struct Harmony {
  int bass;
  std::array<int, 3> chord;
};

constexpr Harmony kC{48, {55, 60, 64}};
constexpr Harmony kCOverE{40, {55, 60, 64}};
constexpr Harmony kCOverG{43, {55, 60, 64}};
constexpr Harmony kC7{48, {55, 58, 64}};
constexpr Harmony kDMinor{41, {57, 62, 65}};
constexpr Harmony kD7{38, {54, 60, 62}};
constexpr Harmony kE7{40, {56, 62, 64}};
constexpr Harmony kF{41, {57, 60, 65}};
constexpr Harmony kFMinor{41, {56, 60, 65}};
constexpr Harmony kG{43, {55, 59, 62}};
constexpr Harmony kG7{43, {53, 59, 62}};
constexpr Harmony kAMinor{45, {57, 60, 64}};

struct MelodyNote {
  int pitch;
  int eighths;
};

struct Bar {
  Harmony harmony;
  std::vector<MelodyNote> melody;
};

std::vector<Bar> bars() {
  const std::vector<Bar> a{{kC, {{76, 4}, {79, 2}}},
                           {kCOverE, {{84, 3}, {83, 1}, {79, 2}}},
                           {kDMinor, {{81, 2}, {77, 2}, {74, 2}}},
                           {kG7, {{79, 4}, {77, 2}}}};
  const std::vector<Bar> b{{kC, {{76, 2}, {74, 1}, {76, 1}, {79, 2}}},
                           {kAMinor, {{72, 4}, {76, 2}}},
                           {kD7, {{74, 2}, {78, 2}, {81, 2}}},
                           {kG, {{79, 6}}}};
  const std::vector<Bar> c{{kAMinor, {{76, 2}, {81, 2}, {84, 2}}},
                           {kCOverG, {{79, 3}, {76, 1}, {72, 2}}},
                           {kG7, {{74, 2}, {77, 2}, {71, 2}}},
                           {kC, {{72, 6}}}};
  const std::vector<Bar> d{{kE7, {{71, 1}, {72, 1}, {74, 1}, {76, 1}, {80, 2}}},
                           {kAMinor, {{81, 4}, {76, 2}}},
                           {kDMinor, {{77, 1}, {76, 1}, {74, 1}, {77, 1}, {81, 2}}},
                           {kAMinor, {{76, 6}}}};
  const std::vector<Bar> e{{kF, {{81, 3}, {79, 1}, {77, 2}}},
                           {kFMinor, {{80, 3}, {79, 1}, {77, 2}}},
                           {kD7, {{78, 2}, {81, 2}, {84, 2}}},
                           {kG7, {{83, 2}, {79, 1}, {77, 1}, {74, 2}}}};
  const std::vector<Bar> f{{kC7, {{76, 2}, {79, 2}, {82, 2}}},
                           {kF, {{81, 3}, {84, 1}, {77, 2}}},
                           {kG7, {{76, 2}, {74, 3}, {71, 1}}},
                           {kC, {{72, 6}}}};
  std::vector<Bar> all;
  for (const auto* phrase : {&a, &b, &a, &c, &d, &e, &a, &f})
    all.insert(all.end(), phrase->begin(), phrase->end());
  return all;
}

}  // namespace

std::vector<ScoreNote> notes() {
  std::vector<ScoreNote> score;
  double downbeat = 0;
  for (const Bar& bar : bars()) {
    double onset = downbeat;
    for (const auto [pitch, eighths] : bar.melody) {
      score.push_back({onset, eighths / 2.0, pitch, Voice::melody});
      onset += eighths / 2.0;
    }
    score.push_back({downbeat, 1, bar.harmony.bass, Voice::bass});
    for (int beat = 1; beat < kBeatsPerBar; ++beat)
      for (const int pitch : bar.harmony.chord) score.push_back({downbeat + beat, 0.5, pitch, Voice::chord});
    downbeat += kBeatsPerBar;
  }
  score.push_back({downbeat, kBeatsPerBar, 84, Voice::melody});
  score.push_back({downbeat, kBeatsPerBar, 36, Voice::bass});
  for (const int pitch : {48, 76, 79}) score.push_back({downbeat, kBeatsPerBar, pitch, Voice::chord});
  return score;
}

}  // namespace agogic::waltz
