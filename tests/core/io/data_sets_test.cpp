#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include "cli/disk.hpp"
#include "core/io/collection.hpp"
#include "core/io/midi_reader.hpp"
#include "reading.hpp"
#include "support/corpus.hpp"

using namespace agogic;
using namespace agogic::reading;

namespace {

std::string bytes_of(const std::string& relative) { return load_file(corpus::path(relative)).bytes; }

Collection collect_folder(const std::string& relative) {
  std::vector<Document> documents;
  for (const auto& path : files_below(corpus::path(relative)))
    documents.push_back(read_documents(load_file(path)).at(0));
  return collect(documents);
}

bool close(double a, double b) { return std::abs(a - b) < 0.0006; }

void check_beats(const Beats& beats, const std::string& expected, bool with_positions = true) {
  std::istringstream lines(expected);
  Beats reference;
  for (Beat beat; lines >> beat.seconds >> beat.position;) reference.push_back(beat);
  CHECK(std::ranges::equal(beats, reference, [&](const Beat& a, const Beat& b) {
    return close(a.seconds, b.seconds) && a.position == (with_positions ? b.position : 0);
  }));
}

Sequence conformance(const std::string& name) {
  return read_midi(bytes_of("midi-conformance/test-" + name + ".mid"));
}

std::vector<int> pitches_of(const std::vector<Note>& notes) {
  std::vector<int> pitches;
  pitches.reserve(notes.size());
  for (const Note& note : notes) pitches.push_back(note.pitch);
  return pitches;
}

}  // namespace

TEST_CASE("every form of the waltz's MIDI reads as its notes" * doctest::skip(corpus::absent())) {
  const Collection forms = collect_folder("forms/midi");
  CHECK(forms.problems.empty());
  CHECK(forms.performances.size() == 10);
  for (const Performance& form : forms.performances) {
    CAPTURE(form.name);
    std::istringstream lines(bytes_of("forms/notes.tsv"));
    for (const Note& note : form.sequence->notes) {
      double onset = 0, length = 0, pitch = 0, velocity = 0;
      lines >> onset >> length >> pitch >> velocity;
      CHECK((close(note.onset_seconds, onset) && close(note.length_seconds, length) && note.pitch == pitch &&
             note.velocity == velocity));
    }
    CHECK((lines >> std::ws).eof());
  }
}

TEST_CASE("every form of the waltz's beats reads as its beats" * doctest::skip(corpus::absent())) {
  const Collection forms = collect_folder("forms/beats");
  CHECK(forms.problems.empty());
  CHECK(forms.performances.size() == 9);
  for (const Performance& form : forms.performances) {
    CAPTURE(form.name);
    check_beats(form.annotated, bytes_of("forms/beats.tsv"), form.name != "times-only");
  }
}

TEST_CASE("the conformance files read as they describe themselves" * doctest::skip(corpus::absent())) {
  for (const std::string name :
       {"c-major-scale", "non-midi-track", "running-status-metaevent", "running-status-sysex", "smpte-offset",
        "vlq-2-byte", "vlq-3-byte", "vlq-4-byte"}) {
    CAPTURE(name);
    CHECK(pitches_of(conformance(name).notes) == std::vector{60, 62, 64, 65, 67, 69, 71, 72});
    CHECK(conformance(name).notes.back().onset_seconds == doctest::Approx(3.5));
  }
  for (const std::string name : {"0", "1", "2", "3"})
    CHECK(conformance("multichannel-chords-" + name).notes.size() == 24);
  for (const std::string name :
       {"empty", "silence-all-notes-off", "silence-end-of-track", "silence-text-metaevent"})
    CHECK(conformance(name).notes.empty());
  const std::vector<Note> together = conformance("2-tracks-type-1").notes;
  const std::vector<Note> in_turn = conformance("2-tracks-type-2").notes;
  CHECK(together[0].onset_seconds == together[1].onset_seconds);
  CHECK(in_turn.size() == together.size());
  CHECK(std::ranges::is_sorted(in_turn, {}, &Note::channel));
  CHECK(conformance("all-gm-percussion").notes.empty());
  const Sequence banks = conformance("control-00-20-bank-select");
  CHECK((banks.drums.size() == 4 && banks.drums[0].channel == 0 && banks.notes.size() == 4 &&
         banks.notes[0].channel == 9));
  const std::vector<Note> damper = conformance("control-40-damper").notes;
  CHECK(damper.front().sounding_seconds == damper.front().length_seconds);
  CHECK(damper.back().sounding_seconds > damper.back().length_seconds);
  const Collection all = collect_folder("midi-conformance");
  CHECK(std::ranges::count(all.problems, ProblemKind::kRefused, &Problem::kind) ==
        2);  // No bytes, and no MIDI.
  CHECK(std::ranges::none_of(all.performances,
                             [](const Performance& file) { return file.sequence->incomplete; }));
}

TEST_CASE("Vienna's match file gives the notes and beats of its MIDI and beat files" *
          doctest::skip(corpus::absent())) {
  const std::string stem = "vienna4x22/Schubert_D783_no15/Schubert_D783_no15_p01";
  const Document match = read_one("a.match", bytes_of("vienna4x22/Schubert_D783_no15_p01.match"));
  check_beats(match.annotations.at(0).beats, bytes_of(stem + ".beats"));
  CHECK(match.sequence->notes.size() == read_midi(bytes_of(stem + ".mid")).notes.size());
}

TEST_CASE("whole data sets read with no refusal and no warning" * doctest::skip(corpus::absent())) {
  for (const auto& [folder, count] :
       std::map<std::string, std::size_t>{{"asap/dev", 240}, {"vienna4x22", 89}}) {
    const Collection collection = collect_folder(folder);
    CHECK(collection.performances.size() == count);
    CHECK(collection.problems.empty());
    CHECK(std::ranges::all_of(collection.performances,
                              [](const Performance& p) { return p.sequence && !p.annotated.empty(); }));
  }
  const Document mazurka = read_one("a.csv", bytes_of("mazurkabl/M24-2beat_time.csv"));
  CHECK(mazurka.annotations.size() == 56);
  CHECK(mazurka.annotations.back().beats.size() == 360);
}
