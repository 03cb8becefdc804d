// Match files (Foscarin et al. 2022): a line for each note of the score, beside the note that was played for
// it.
#include <algorithm>
#include <map>

#include "core/base/error.hpp"
#include "core/base/statistics.hpp"
#include "core/io/limits.hpp"
#include "core/io/structured.hpp"
#include "core/io/sustain.hpp"
#include "core/io/text.hpp"

namespace agogic::io {
namespace {

using Fields = std::vector<std::string_view>;

/// Score time is counted in the time signature's denominator, from 0 at the first downbeat.
struct Signature {
  int numerator = 4;

  int units_in_beat() const { return numerator > 3 && numerator % 3 == 0 ? 3 : 1; }
};

/// What is between the brackets of "name(a,[b,c],d)", split at its outer commas.
Fields fields_of(std::string_view term) {
  constexpr std::size_t kMostFields = 16;
  Fields fields;
  std::size_t start = term.find('(') + 1;
  int depth = 0;
  for (std::size_t i = start; i < term.size() && fields.size() < kMostFields; ++i) {
    depth += (term[i] == '[') - (term[i] == ']');
    if (depth > 0 || (term[i] != ',' && term[i] != ')')) continue;
    fields.push_back(trimmed(term.substr(start, i - start)));
    if (term[i] == ')') return fields;
    start = i + 1;
  }
  return {};
}

/// From the spelling of the older versions, such as "[C,#]" and octave 4.
double pitch_from_spelling(std::string_view spelling, double octave) {
  const std::string name = lower_case(spelling);
  const std::size_t step =
      name.size() < 4 ? std::string::npos : std::string_view("c d ef g a b").find(name[1]);
  if (step == std::string::npos) return kMissing;
  const auto count = [&](char sign) {
    return static_cast<double>(std::count(name.begin() + 2, name.end(), sign));
  };
  return 12 * (octave + 1) + static_cast<double>(step) + count('#') + 2 * count('x') - count('b');
}

class MatchReader {
 public:
  void read(std::string_view text, Document& document) {
    for (line_ = 1; !text.empty(); ++line_) {
      const std::string_view line = trimmed(take_line(text));
      if (text.empty() && !line.empty() && !line.ends_with('.') && !line.ends_with(')'))
        sequence_.incomplete = true;
      else
        read_line(line);
    }
    if (sequence_.notes.empty()) throw InputError("Is a match file without played notes.");
    convert_ticks();
    if (Beats beats = notated_beats(); !beats.empty())
      document.annotations.push_back({.beats = std::move(beats)});
    document.sequence = std::make_shared<const Sequence>(std::move(sequence_));
  }

 private:
  void expect(bool sound, std::string_view line) const {
    if (!sound)
      throw InputError("Line " + std::to_string(line_) + ": " + quoted_text(line) +
                       " is not in the match format.");
  }

  void read_line(std::string_view line) {
    if (const std::size_t note = line.find("-note("); note != std::string_view::npos) {
      const double tick = read_note(fields_of(line.substr(note)), line);
      if (line.starts_with("snote(")) read_score_note(fields_of(line), tick, line);
    } else if (line.starts_with("sustain(")) {
      const Fields fields = fields_of(line);
      expect(fields.size() == 2 && parse_number(fields[0]) >= 0, line);
      pedal_.emplace_back(parse_number(fields[0]), parse_number(fields[1]) >= 64);
    } else if (line.starts_with("info(") || line.starts_with("scoreprop(") || line.starts_with("meta(")) {
      read_property(fields_of(line), line);
    }
  }

  void read_property(const Fields& fields, std::string_view line) {
    if (fields.size() < 2) return;
    if (fields[0] == "midiClockUnits") ticks_per_quarter_ = parse_number(fields[1]);
    if (fields[0] == "midiClockRate") microseconds_per_quarter_ = parse_number(fields[1]);
    if (fields[0] != "timeSignature") return;
    const std::string_view value = fields[1].substr(fields[1].starts_with('[') ? 1 : 0);
    const double numerator = parse_number(value.substr(0, value.find('/')));
    const double onset = fields.size() > 2 ? parse_number(fields.back()) : 0;
    expect(numerator >= 1 && numerator <= 128 && std::abs(onset) <= limits::kBeats, line);
    signatures_[std::max(std::lround(onset), 0L)] = {static_cast<int>(numerator)};
  }

  /// Keeps the note's times in ticks, and returns its onset.
  double read_note(const Fields& fields, std::string_view line) {
    expect(fields.size() >= 5, line);
    const bool spelt = fields[1].starts_with('[');
    const double pitch =
        spelt ? pitch_from_spelling(fields[1], parse_number(fields[2])) : parse_number(fields[1]);
    const double onset = parse_number(fields[spelt ? 3 : 2]);
    const double offset = parse_number(fields[spelt ? 4 : 3]);
    const double velocity = parse_number(spelt ? fields.back() : fields[4]);
    expect(pitch >= 0 && pitch <= 127 && onset >= 0 && offset >= 0 && velocity >= 0, line);
    limits::check_count(sequence_.notes.size() + 1, limits::kNotes, "notes");
    sequence_.notes.push_back({onset, std::max(offset - onset, 0.0), 0, static_cast<std::uint8_t>(pitch),
                               static_cast<std::uint8_t>(std::clamp(velocity, 1.0, 127.0))});
    return onset;
  }

  /// Grace notes have no length in the score, and are played off its beats.
  void read_score_note(const Fields& fields, double tick, std::string_view line) {
    expect(fields.size() >= 8, line);
    const double onset = parse_number(fields[6]);
    expect(!is_missing(onset), line);
    limits::check_count(static_cast<std::size_t>(std::min(std::abs(onset), 1e9)), limits::kBeats / 2,
                        "beats");
    const bool grace = parse_number(fields[7]) == onset;
    if (!grace) onset_ticks_[std::lround(onset * kStepsInUnit)].push_back(tick);
  }

  double seconds_per_tick() const { return microseconds_per_quarter_ / 1e6 / ticks_per_quarter_; }

  void convert_ticks() {
    if (!(seconds_per_tick() > 0 && seconds_per_tick() < 60))
      throw InputError("Lacks a usable midiClockUnits or midiClockRate, so its notes have no times.");
    double end_seconds = 0;
    for (Note& note : sequence_.notes) {
      note.onset_seconds *= seconds_per_tick();
      note.length_seconds *= seconds_per_tick();
      end_seconds = std::max(end_seconds, note.onset_seconds + note.length_seconds);
    }
    limits::check_duration(end_seconds);
    std::ranges::stable_sort(pedal_, {}, &std::pair<double, bool>::first);
    ChannelPedals pedals;
    bool was_down = false;
    for (const auto& [tick, down] : pedal_) {
      const double seconds = std::min(tick * seconds_per_tick(), limits::kDurationSeconds);
      if (down && !was_down) pedals[0].push_back({seconds, std::max(seconds, end_seconds)});
      if (!down && was_down) pedals[0].back().up_seconds = seconds;
      was_down = down;
    }
    sort_and_sustain(sequence_, pedals);
  }

  /// The position in the bar of a beat at this score time, or 0 between beats.
  int position_at(long unit) const {
    auto change = signatures_.upper_bound(unit);
    if (change != signatures_.begin()) --change;
    const bool first = change == signatures_.begin();
    const Signature signature = signatures_.empty() ? Signature{1} : change->second;
    const long in_bar = ((unit - (first ? 0 : change->first)) % signature.numerator + signature.numerator) %
                        signature.numerator;
    return in_bar % signature.units_in_beat() == 0 ? static_cast<int>(in_bar / signature.units_in_beat()) + 1
                                                   : 0;
  }

  Beats notated_beats() const {
    Beats beats;
    if (onset_ticks_.empty()) return beats;
    std::size_t silent = 0;
    for (long unit = onset_ticks_.begin()->first / kStepsInUnit;
         unit <= onset_ticks_.rbegin()->first / kStepsInUnit; ++unit) {
      const int position = position_at(unit);
      const auto played = onset_ticks_.find(unit * kStepsInUnit);
      if (position == 0 || (beats.empty() && played == onset_ticks_.end())) continue;
      const double seconds =
          played == onset_ticks_.end() ? kMissing : median(played->second) * seconds_per_tick();
      beats.push_back({seconds, signatures_.empty() ? 0 : position});
      const bool heard =
          !is_missing(seconds) && (beats.size() == 1 || seconds > beats[beats.size() - silent - 2].seconds);
      if (heard) interpolate_before_last(beats, silent);
      silent = heard ? 0 : silent + 1;
    }
    beats.resize(beats.size() - silent);
    return beats;
  }

  static void interpolate_before_last(Beats& beats, std::size_t silent) {
    if (silent == 0) return;
    const std::size_t from = beats.size() - silent - 2;
    const double step = (beats.back().seconds - beats[from].seconds) / static_cast<double>(silent + 1);
    for (std::size_t i = 1; i <= silent; ++i)
      beats[from + i].seconds = beats[from].seconds + step * static_cast<double>(i);
  }

  static constexpr long kStepsInUnit = 1000;  // Score times are printed to three or four decimals.

  int line_ = 0;
  double ticks_per_quarter_ = kMissing;
  double microseconds_per_quarter_ = kMissing;
  Sequence sequence_;
  std::vector<std::pair<double, bool>> pedal_;
  std::map<long, Signature> signatures_;             ///< By the score time at which each starts.
  std::map<long, std::vector<double>> onset_ticks_;  ///< By score time, in steps.
};

}  // namespace

bool is_match(std::string_view text) {
  return trimmed(text).starts_with("info(") || trimmed(text).starts_with("snote(");
}

void read_match(std::string_view text, Document& document) { MatchReader().read(text, document); }

}  // namespace agogic::io
