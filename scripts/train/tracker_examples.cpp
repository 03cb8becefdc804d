// Writes training examples for scripts/train/tracker.py to standard output, without end, as 32-bit floats:
// first the number of features, then for each chord its features, the Hints and its Labels.
//
//   train_tracker_examples all|kept|held-out CHORDS SEED
//
// `kept` leaves out the works that `held-out` gives; those come as played, without augmentation.
// `all` has both, and arrangements as dances and with drums too.
#include <cstdio>
#include <span>
#include <string_view>

#include "core/learned/evidence.hpp"
#include "core/learned/features.hpp"
#include "core/metrics/matching.hpp"
#include "support/tracker_split.hpp"
#include "tracker_arrange.hpp"
#include "tracker_augment.hpp"

namespace agogic::training {
namespace {

constexpr double kPopShare = 0.14;
constexpr double kDrumShare = 0.2;  // Of the pop songs.
constexpr double kScoreShare = 0.25;
constexpr double kDanceShare = 0.06;  // Before those that prove too short or not in three.

/// Each is a fractional bin of the same field of OnsetEvidence, or -1 if unknown.
struct Labels {
  float beat = 0;
  float downbeat = 0;
  float phase = -1;
  float period = -1;
  float position = -1;
  float metre = -1;
};

Labels labels_in_beat(const Beats& beats, std::size_t index, double seconds) {
  Labels labels;
  if (index + 1 == beats.size()) return labels;
  const double period = beats[index + 1].seconds - beats[index].seconds;
  labels.phase = kPhaseBins * (seconds - beats[index].seconds) / period;
  labels.period = std::clamp(period_bin(period), 0.0, kPeriodBins - 1.0);
  std::size_t last = index;
  while (last + 1 < beats.size() && beats[last + 1].position > 1) ++last;
  if (beats[last].position > kLongestBar || last + 1 == beats.size()) return labels;
  labels.position = beats[index].position - 1;
  labels.metre = beats[last].position - 1;
  return labels;
}

std::vector<Labels> labels_of(const std::vector<learned::Chord>& chords, const Beats& beats) {
  std::vector<double> times;
  std::vector<Labels> labels;
  for (const learned::Chord& chord : chords) {
    const auto next = std::ranges::upper_bound(beats, chord.seconds, {}, &Beat::seconds) - beats.begin();
    times.push_back(chord.seconds);
    labels.push_back(next == 0 ? Labels{} : labels_in_beat(beats, next - 1, chord.seconds));
  }
  const std::vector<std::size_t> nearest = nearest_indices(times, times_of(beats));
  for (std::size_t index = 0; index < beats.size(); ++index) {
    if (std::abs(times[nearest[index]] - beats[index].seconds) > kHitWindowSeconds) continue;
    Labels& label = labels[nearest[index]] = labels_in_beat(beats, index, beats[index].seconds);
    label.beat = 1;
    label.downbeat = beats[index].position == kUnknownPosition ? -1 : beats[index].position == 1;
  }
  return labels;
}

/// About `chords` chords' worth of notes. Openings and endings come up more often than their length warrants.
Excerpt excerpt_of(const Performance& performance, int chords, Random& random) {
  const std::vector<Note>& notes = performance.sequence->notes;
  std::vector<int> starts{0};
  for (int index = 1; index < std::ssize(notes); ++index)
    if (notes[index].onset_seconds - notes[starts.back()].onset_seconds > 0.05) starts.push_back(index);
  const int count = static_cast<int>(starts.size());
  const int first =
      std::clamp(static_cast<int>(random.below(count)) - chords / 3, 0, std::max(0, count - chords * 2 / 3));
  Excerpt excerpt;
  excerpt.sequence.notes.assign(notes.begin() + starts[first], first + chords < count
                                                                   ? notes.begin() + starts[first + chords]
                                                                   : notes.end());
  const double from = excerpt.sequence.notes.front().onset_seconds - 10;
  const double to = excerpt.sequence.notes.back().onset_seconds + 10;
  for (const PedalSpan& span : performance.sequence->pedal)
    if (span.up_seconds > from && span.down_seconds < to) excerpt.sequence.pedal.push_back(span);
  for (const Beat& beat : performance.annotated)
    if (beat.seconds > (excerpt.beats.empty() ? from : excerpt.beats.back().seconds + 0.01) &&
        beat.seconds < to)
      excerpt.beats.push_back(beat);
  return excerpt;
}

/// Writes nothing if the excerpt has too few chords.
void write_example(const Excerpt& excerpt, const Hints& hints, std::size_t length) {
  std::vector<learned::Chord> chords = learned::chords_of(excerpt.sequence);
  if (chords.size() < length) return;
  const std::vector<Labels> labels = labels_of(chords, excerpt.beats);
  chords.resize(length);
  const std::vector<float> features = learned::features_of(chords, excerpt.sequence.pedal);
  for (std::size_t index = 0; index < length; ++index) {
    std::fwrite(&features[index * learned::kFeatures], sizeof(float), learned::kFeatures, stdout);
    std::fwrite(&hints, sizeof(Hints), 1, stdout);
    std::fwrite(&labels[index], sizeof(Labels), 1, stdout);
  }
}

/// Drawing by piece keeps a much-played one from counting more than another. Each piece is entered as often
/// as the square root of its length: short ones would else be learnt by heart, or long ones crowd them out.
class Urn {
 public:
  Urn(std::vector<corpus::Piece> pieces, std::string_view part) : pieces_(std::move(pieces)) {
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
      if (part != "all" && pieces_[index].held_out != (part == "held-out")) continue;
      const double notes = pieces_[index].renditions.front().sequence->notes.size();
      entries_.insert(entries_.end(), part == "held-out" ? 1 : std::lround(std::sqrt(notes)), index);
    }
  }

  const Performance& draw(bool score, Random& random) const {
    while (true) {
      const std::vector<Performance>& renditions =
          pieces_[entries_[random.below(entries_.size())]].renditions;
      for (int attempt = 0; attempt < 100; ++attempt) {
        const Performance& rendition = renditions[random.below(renditions.size())];
        if (corpus::is_score(rendition) == score) return rendition;
      }
    }
  }

 private:
  std::vector<corpus::Piece> pieces_;
  std::vector<std::size_t> entries_;
};

void write_examples(std::string_view part, int length, Random random) {
  const bool validating = part == "held-out";
  const Urn asap(corpus::asap_training_pieces(), part);
  const Urn pop(corpus::pop_training_pieces(), part);
  const float features = learned::kFeatures;
  std::fwrite(&features, sizeof(float), 1, stdout);
  while (std::ferror(stdout) == 0) {
    if (part == "all" && chance(random, kDanceShare)) {
      Excerpt dance = excerpt_of((chance(random, 0.3) ? pop : asap).draw(false, random), 4 * length, random);
      if (dance.beats.size() >= 8 && arrange_as_dance(dance, random)) write_example(dance, {}, length);
      continue;
    }
    const double source = validating ? 1 : random.uniform();
    const bool is_pop = source < kPopShare;
    const bool mechanical = source < kPopShare + kScoreShare;
    Excerpt excerpt =
        excerpt_of((is_pop ? pop : asap).draw(mechanical && !is_pop, random), length * 3 / 2, random);
    if (excerpt.beats.size() < 8) continue;
    const Hints hints = validating ? Hints{} : augment(excerpt, mechanical, random);
    if (part == "all" && is_pop && chance(random, kDrumShare)) add_drums(excerpt, random);
    write_example(excerpt, hints, length);
  }
}

}  // namespace
}  // namespace agogic::training

int main(int count, char** arguments) {
  if (count != 4) {
    std::fputs("Usage: train_tracker_examples all|kept|held-out CHORDS SEED\n", stderr);
    return 2;
  }
  agogic::training::write_examples(arguments[1], std::stoi(arguments[2]),
                                   agogic::Random(std::stoull(arguments[3])));
}
