#include "core/io/limits.hpp"
#include "core/io/text.hpp"
#include "core/io/zip.hpp"
#include "reading.hpp"

using namespace agogic;
using namespace agogic::reading;

namespace {

/// Changes the unpacked size that the archive states for each file.
std::string with_stated_size(std::string zip, std::uint32_t size) {
  for (const auto& [mark, offset] : {std::pair{"PK\3\4", 22}, std::pair{"PK\1\2", 24}})
    for (std::size_t at = zip.find(mark); at != std::string::npos; at = zip.find(mark, at + 1))
      for (int byte = 0; byte < 4; ++byte) zip[at + offset + byte] = static_cast<char>(size >> (8 * byte));
  return zip;
}

}  // namespace

TEST_CASE("other files are told what they are and what to drop instead") {
  expect_problem("a.WAV", "x", ProblemKind::kForeign, "audio");
  expect_problem("a.xml", "<?xml version='1.0'?><score-partwise/>", ProblemKind::kForeign,
                 "Export it as MIDI");
  expect_problem("a.mxl", write_zip({{"a.xml", "x"}}), ProblemKind::kForeign, "MusicXML");
  expect_problem("README", "1\n2\n", ProblemKind::kForeign, "document");
  expect_problem("notes.txt", "These were\nrecorded in\nMay 2020.\n", ProblemKind::kForeign, "beat times");
  expect_problem("a.bin", hex("41 00 42"), ProblemKind::kForeign, "binary");
  expect_problem("a.mid", "RIFF....WAVEfmt ", ProblemKind::kRefused, "audio");
  expect_problem("a.mid", "version https://git-lfs.github.com/spec/v1\n", ProblemKind::kRefused, "Git LFS");
  expect_problem("a.mid", "0.5\n1\n", ProblemKind::kRefused, "not a MIDI file");
  expect_problem("a.mid", "", ProblemKind::kRefused, "empty");
  CHECK(read_one("misnamed.txt", one_note()).sequence);
}

TEST_CASE("a file can be refused by its name and size alone") {
  CHECK_FALSE(refusal_unread("a.mid", limits::kFileBytes));
  CHECK_FALSE(refusal_unread("a.ZIP", limits::kFileBytes + 1));
  CHECK(refusal_unread("a.mid", limits::kFileBytes + 1)->message.contains("32 MiB"));
  CHECK(refusal_unread("a.flac", 1ULL << 33)->kind == ProblemKind::kForeign);
}

TEST_CASE("text is decoded to valid UTF-8") {
  CHECK(decode_text("\xEF\xBB\xBFРихтер") == "Рихтер");
  CHECK(decode_text(hex("FEFF 0044 0159")) == "Dř");
  CHECK(decode_text("Pr\xE9lude\xC3") == "Pr\uFFFDlude\uFFFD");
  CHECK(decode_text("").empty());
}

TEST_CASE("a zip reads back, and has the same bytes each time") {
  const std::vector<File> files{
      {"Dvořák/a.mid", one_note()}, {"empty", ""}, {"long", std::string(200'000, 'x')}};
  const std::vector<File> read = read_zip(write_zip(files));
  REQUIRE(read.size() == files.size());
  for (std::size_t i = 0; i < files.size(); ++i)
    CHECK((read[i].path == files[i].path && read[i].bytes == files[i].bytes));
  CHECK(write_zip(read) == write_zip(files));
  CHECK(read_zip(write_zip({})).empty());
}

TEST_CASE("a zip gives a document for each file but litter and projects, and one bad file spoils no other") {
  const std::string zip = write_zip({{"x\\a.mid", one_note()},
                                     {"__MACOSX/x/a.mid", "x"},
                                     {"x/.DS_Store", "x"},
                                     {"Thumbs.db", "x"},
                                     {"work.agogic", "x"},
                                     {"bad.mid", "x"},
                                     {"in.zip", write_zip({{"b.txt", "0.5\n1\n"}})}});
  const std::vector<Document> documents = read_documents({"all.zip", zip});
  REQUIRE(documents.size() == 3);
  CHECK(documents[0].path == "all.zip/x/a.mid");
  CHECK(documents[0].sequence);
  CHECK(documents[1].problems.size() == 1);
  CHECK(documents[2].path == "all.zip/in.zip/b.txt");
  CHECK(read_documents({"x/._a.mid", "x"}).empty());
}

TEST_CASE("a choice with a path answers that file of a zip alone") {
  const File zip{"a.zip", write_zip({{"ms.txt", "500\n1000\n"}, {"s.txt", "0.5\n1\n"}})};
  const ColumnChoice choice = read_documents(zip)[0].problems.at(0).preview.suggestion;
  for (const Document& document : read_documents(zip, choice))
    CHECK(spell(document.annotations.at(0).beats) == "0.5 1");
}

TEST_CASE("damaged zips and zip bombs are refused") {
  const std::string zip = write_zip({{"a.txt", std::string(100'000, '1')}});
  expect_problem("a.zip", zip.substr(0, zip.size() - 30), ProblemKind::kRefused, "damaged");
  expect_problem("a.zip", with_stated_size(zip, 10), ProblemKind::kRefused, "damaged");
  expect_problem("a.zip", with_stated_size(zip, 1U << 31), ProblemKind::kRefused, "32 MiB");
  expect_problem("a.zip",
                 with_stated_size(write_zip(std::vector<File>(20, {"a.txt", "1"})), limits::kFileBytes),
                 ProblemKind::kRefused, "512 MiB");
  std::string nested = zip;
  for (int depth = 0; depth < limits::kArchiveNesting; ++depth) nested = write_zip({{"a.zip", nested}});
  expect_problem("a.zip", nested, ProblemKind::kRefused, "3 zip archives");
}
