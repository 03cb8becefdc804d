// Features that expose periodicity, which a small recurrent network finds hard to see for itself.
#include <numbers>
#include <tuple>

#include <Eigen/Core>

#include "core/learned/feature_rows.hpp"

namespace agogic::learned {
namespace {

constexpr int kLags = 48;      // In chords, from 1.
constexpr int kTimeLags = 36;  // Eight to the octave, from 0.3 s to 6.2 s.
constexpr int kFigureChords = 4;

/// A row for each chord: its motion, rhythm and weight, but not its pitch.
Eigen::ArrayXXf shapes_of(Chords chords) {
  Eigen::ArrayXXf shapes(chords.size(), 6);
  for (int index = 0; has(chords, index); ++index) {
    const Chord& chord = chords[index];
    const Chord& before = chords[std::max(index - 1, 0)];
    shapes.row(index) << squash((chord.top.pitch - before.top.pitch) / 2.0F),
        squash((chord.bass.pitch - before.bass.pitch) / 2.0F),
        squash((chord.mean_pitch - before.mean_pitch) / 10),
        1.2F * log_time(seconds_apart(chords, index, index + 1)),
        0.7F * std::log(static_cast<float>(chord.size)), 0.3F * log_time(chord.longest_seconds);
  }
  return shapes;
}

/// A column for each chord: from 0 to 1, how like the figure that it starts is the figure each lag later.
Eigen::ArrayXXf likeness_of(Chords chords) {
  const Eigen::ArrayXXf shapes = shapes_of(chords);
  Eigen::ArrayXXf likeness = Eigen::ArrayXXf::Zero(kLags, chords.size());
  for (int lag = 1; lag <= kLags && lag + kFigureChords <= shapes.rows(); ++lag) {
    const Eigen::Index pairs = shapes.rows() - lag;
    const Eigen::Index figures = pairs - kFigureChords + 1;
    const Eigen::ArrayXf distance = (shapes.topRows(pairs) - shapes.bottomRows(pairs)).abs().rowwise().sum();
    Eigen::ArrayXf sum = Eigen::ArrayXf::Zero(figures);
    for (int offset = 0; offset < kFigureChords; ++offset) sum += distance.segment(offset, figures);
    likeness.row(lag - 1).head(figures) = Eigen::ArrayXf((sum * (-1.0F / kFigureChords)).exp());
  }
  return likeness;
}

/// Replaces each column by a mean of the columns on both sides, weighted to fade over `memory` of them.
void smooth(Eigen::ArrayXXf& columns, float memory) {
  const Eigen::ArrayXXf raw = columns;
  Eigen::ArrayXf sum = raw.leftCols(std::min<Eigen::Index>(raw.cols(), memory)).rowwise().mean();
  for (Eigen::Index index = 0; index < raw.cols(); ++index)
    columns.col(index) = sum += (raw.col(index) - sum) / memory;
  for (Eigen::Index index = raw.cols(); index-- > 0;) {
    sum += (raw.col(index) - sum) / memory;
    columns.col(index) = (columns.col(index) + sum) / 2;
  }
}

/// The best match of the figure that starts at each chord, earlier and later: how good, and how far off.
void add_recurrences(Rows& rows, Chords chords, const Eigen::ArrayXXf& likeness) {
  for (int index = 0; has(chords, index); ++index) {
    for (const int side : {kBack, kAhead}) {
      float best = 0;
      int best_lag = 0;
      for (int lag = 2; lag <= kLags && has(chords, index + side * lag); ++lag) {
        const float match = likeness(lag - 1, side == kBack ? index - lag : index) * (1 - 0.005F * lag);
        if (match > best) std::tie(best, best_lag) = std::pair(match, lag);
      }
      rows.add(index, 4 * best - 2, log_time(seconds_apart(chords, index, index + side * best_lag)) - 1.5F);
    }
  }
}

/// Sorts the likenesses by their lag in seconds. `excess` has a mean of 0 in each column.
void add_time_lags(Rows& rows, Chords chords, const Eigen::ArrayXXf& excess) {
  Eigen::ArrayXXf sums = Eigen::ArrayXXf::Zero(2 * kTimeLags, chords.size());  // Of excess, then of weight.
  for (int index = 0; has(chords, index); ++index) {
    Eigen::Array<float, kLags, 1> bins;
    for (int lag = 1; lag <= kLags; ++lag) bins[lag - 1] = seconds_apart(chords, index, index + lag);
    bins = (bins / 0.3F + 1e-3F).log() * (8 / std::numbers::ln2_v<float>);
    for (int lag = 0; lag < kLags && bins[lag] < kTimeLags - 1; ++lag) {
      if (bins[lag] < 0) continue;
      const int below = static_cast<int>(bins[lag]);
      const Eigen::Array2f shares(below + 1 - bins[lag], bins[lag] - below);
      sums.col(index).segment<2>(below) += shares * excess(lag, index);
      sums.col(index).segment<2>(kTimeLags + below) += shares;
    }
  }
  smooth(sums, 40);
  for (int index = 0; has(chords, index); ++index)
    for (int bin = 0; bin < kTimeLags; ++bin)
      rows.add(index, 3 * squash(10 * sums(bin, index) / (sums(kTimeLags + bin, index) + 0.3F)));
}

}  // namespace

void add_pulses(Rows& rows, Chords chords, const std::vector<float>& harmonic_change) {
  constexpr int kPulses = 24;  // Five to the octave, from 0.2 s to 4.8 s.
  constexpr float kMemoryPeriods = 1.7F;
  using Bank = Eigen::Array<float, kPulses, 1>;
  const Bank hertz = 5 * (Bank::LinSpaced(0, kPulses - 1) * (-std::numbers::ln2_v<float> / 5)).exp();
  const std::vector<float> accents = contrast(chords, 8, [&](int index) {
    const Chord& chord = chords[index];
    return 0.5F * log_time(chord.longest_seconds) + 0.3F * std::min(chord.size, 5) -
           chord.bass.pitch / 25.0F + chord.loudest / 30 + 2 * harmonic_change[index];
  });
  struct Resonance {
    Bank real = Bank::Zero(), imaginary = Bank::Zero(), energy = Bank::Zero();
  };
  std::vector<Resonance> sums(chords.size());
  for (const int side : {kBack, kAhead}) {
    Resonance state;
    sweep_from(side, chords, [&](int index, float seconds) {
      const Bank fade = (hertz * (-seconds / kMemoryPeriods)).exp();
      const Bank angle = hertz * (2 * std::numbers::pi_v<float> * side * seconds);
      const Bank cosine = fade * angle.cos();
      const Bank sine = fade * angle.sin();
      state = {state.real * cosine - state.imaginary * sine, state.real * sine + state.imaginary * cosine,
               state.energy * fade};
      sums[index].real += state.real;
      sums[index].energy += state.energy;
      state.real += accents[index] + 0.2F;
      state.energy += std::abs(accents[index] + 0.2F);
    });
  }
  for (int index = 0; has(chords, index); ++index)
    for (const float in_phase : Bank(4 * sums[index].real / (sums[index].energy + 0.5F)))
      rows.add(index, in_phase);
}

void add_parallelism(Rows& rows, Chords chords) {
  if (chords.empty()) return;
  Eigen::ArrayXXf likeness = likeness_of(chords);
  add_recurrences(rows, chords, likeness);
  for (auto column : likeness.colwise()) column -= column.mean();
  add_time_lags(rows, chords, likeness);
  smooth(likeness, 32);
  for (int index = 0; has(chords, index); ++index) {
    for (const int lag : {2, 3, 4, 5, 6, 8, 9, 10, 12, 16, 18, 24, 32, 36, 48})
      rows.add(index, 3 * squash(7 * likeness(lag - 1, index)));
    rows.add(index, 2 * squash(4 * (likeness(5, index) + likeness(11, index) + likeness(23, index) -
                                    likeness(3, index) - likeness(7, index) - likeness(15, index))));
  }
}

}  // namespace agogic::learned
