#include "core/io/midi_reader.hpp"

#include <cmath>

#include "core/base/error.hpp"
#include "core/io/limits.hpp"
#include "reading.hpp"

using namespace agogic;
using namespace agogic::reading;

namespace {

/// "60@0+50": pitch, onset and length, in hundredths of a second.
std::string notes_in(const std::string& bytes, double Note::* length = &Note::length_seconds) {
  std::string text;
  for (const Note& note : read_midi(bytes).notes)
    text += (text.empty() ? "" : " ") + std::to_string(note.pitch) + '@' +
            std::to_string(std::lround(100 * note.onset_seconds)) + '+' +
            std::to_string(std::lround(100 * note.*length));
  return text;
}

}  // namespace

TEST_CASE("notes come by onset and then pitch, from all tracks") {
  CHECK(notes_in(midi_file({"0A 904040 00 3C40 0A 4000 00 3C00", "00 913040 0A 3E40 0A 3000 00 3E00"})) ==
        "48@0+20 60@10+10 62@10+10 64@10+10");
}

TEST_CASE("a tempo event in any track times all tracks") {
  const std::string bytes =
      midi_file({"00 903C40 64 3C00 00 3E40 32 3E00", "32 FF5103 0F4240 00 FF5804 06031808"});
  CHECK(notes_in(bytes) == "60@0+150 62@150+100");
  const TempoMap map = read_midi(bytes).tempo_map;
  REQUIRE(map.tempi.size() == 2);
  CHECK(map.tempi[1].quarters == 1);
  CHECK(map.tempi[1].seconds == doctest::Approx(0.5));
  CHECK(map.tempi[1].seconds_per_quarter == 1);
  REQUIRE(map.metres.size() == 1);
  CHECK(map.metres[0].numerator == 6);
  CHECK(map.metres[0].denominator == 8);
}

TEST_CASE("SMPTE time ignores tempo events, and 29 frames means 29.97") {
  CHECK(notes_in(midi_file({"00 FF5103 0F4240 64 903C40 32 3C00"}, 0, "E704")) == "60@100+50");
  CHECK(notes_in(midi_file({"9738 903C40 00 3C00"}, 0, "E301")) == "60@10010+0");
}

TEST_CASE("the tracks of type 2 follow one another, each from the default tempo") {
  CHECK(notes_in(midi_file({"00 FF5103 0F4240 00 903C40 32 3C00", "00 903E40 32 3E00"}, 2)) ==
        "60@0+100 62@100+50");
}

TEST_CASE("note-offs pair with note-ons") {
  const auto paired = [](const std::string& track) { return notes_in(midi_file({track})); };
  CHECK(paired("0A 903C40 00 3C00") == "60@10+0");
  CHECK(paired("00 903C40 0A 3C40 00 3C00 14 3C00") == "60@0+10 60@10+20");
  CHECK(paired("00 903C40 0A 3C40 0A 3C00 14 3C00") == "60@0+20 60@10+30");
  CHECK(paired("00 803C00 0A 903C40 0A 3C00") == "60@10+10");
  CHECK(paired("00 903C40 0A B07B00 0A 903E40 0A 3E00") == "60@0+10 62@20+10");
  SUBCASE("an unclosed note ends at the next strike of its key, or with its track") {
    CHECK(paired("00 903C40 0A 3C40 14 FF0100") == "60@0+10 60@10+20");
    CHECK(paired("00 903C40 0A 3C40 05 3C00 05 3C40 05 3C00") == "60@0+10 60@10+5 60@20+5");
  }
}

TEST_CASE("the pedal holds its channel's notes until it rises or the key is struck again") {
  const std::string bytes =
      midi_file({"00 903C40 00 3E40 00 914040 0A 903C00 00 3E00 00 914000 0A 903E40 05 3E00",
                 "05 B0407F 01 4050 2C 4000"});
  CHECK(notes_in(bytes, &Note::sounding_seconds) == "60@0+50 62@0+20 64@0+10 62@20+30");
  REQUIRE(read_midi(bytes).pedal.size() == 1);
  CHECK(read_midi(bytes).pedal[0].down_seconds == doctest::Approx(0.05));
}

TEST_CASE("percussion is channel 10, unless a bank says otherwise") {
  CHECK(notes_in(midi_file({"00 992440 0A 2400 00 903C40 0A 3C00"})) == "60@10+10");
  const std::string swapped = midi_file({"00 B00078 00 C000 00 B90079 00 C900 00 992440 00 903C40"});
  CHECK(notes_in(swapped) == "36@0+0");
  CHECK(read_midi(swapped).drums.size() == 1);
}

TEST_CASE("what players tolerate is read, and is not called incomplete") {
  const std::string plain = midi_file({"00 903C40 0A 3C00", "0A 903E40 0A 3E00"});
  const auto with_length = [&](char length) { return std::string(plain).replace(21, 1, 1, length); };
  const std::string forms[] = {
      "RIFF" + hex("FF000000") + "RMIDdata" + hex("FF000000") + plain + "LIST" + hex("00000000"),
      std::string(128, '\0') + plain,
      plain + std::string(50, '\x1A'),
      std::string(plain).insert(14, "XFIH" + hex("00000004") + "MTrk"),
      std::string(plain).insert(33, 3, '\0'),
      with_length(0),
      with_length(8),
      with_length(100),
      plain.substr(0, 33) + track_chunk(hex("0A 903E40 0A 3E00")),
      midi_file({"00 903CFF 00 FF0101 41 00 F0027EF7 00 F8 00 F20000 00 FF5103 000000 0A 3C00",
                 "8080800A 903E40 0A 3E00"}),
  };
  for (const std::string& form : forms) {
    CAPTURE(&form - forms);
    CHECK(notes_in(form) == "60@0+10 62@10+10");
    CHECK_FALSE(read_midi(form).incomplete);
  }
}

TEST_CASE("a file cut anywhere gives the notes that it has, marked as incomplete") {
  const std::string whole = midi_file({"00 903C40 0A 3C00 00 3E40 0A 3E00", "14 904040 0A 4000"});
  for (std::size_t size = 14; size + 1 < whole.size(); ++size) {
    CAPTURE(size);
    const Sequence sequence = read_midi(whole.substr(0, size));
    CHECK(sequence.incomplete);
    CHECK(sequence.notes.size() == (size >= 26) + (size >= 32) + (size >= 51));
  }
  expect_problem("a.mid", whole.substr(0, 30), ProblemKind::kWarning, "cut short");
  CHECK_THROWS_AS(read_midi(whole.substr(0, 13)), InputError);
}

TEST_CASE("MIDI without times, or past a limit, is refused") {
  expect_problem("a.mid", midi_file({""}, 0, "0000"), ProblemKind::kRefused, "resolution of 0");
  expect_problem("a.mid", midi_file({"FFFFFF7F 903C40"}), ProblemKind::kRefused, "24 hours");
  std::string notes = hex("00 903C40");
  for (const std::string note = hex("00 3C40"); notes.size() < 3 * limits::kNotes + 4;) notes += note;
  expect_problem("a.mid", midi_file({}) + track_chunk(notes), ProblemKind::kRefused, "2000000 notes");
}
