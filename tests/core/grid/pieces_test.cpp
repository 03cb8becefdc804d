#include "core/grid/pieces.hpp"

#include <map>

#include <doctest/doctest.h>

#include "support/corpus.hpp"
#include "support/pianist.hpp"

using namespace agogic;
using namespace agogic::pianist;

namespace {

using Listing = std::map<std::string, std::vector<std::string>>;

/// The ids of each piece's members, by title.
Listing group(const std::vector<Performance>& files) {
  std::vector<Fingerprint> fingerprints;
  fingerprints.reserve(files.size());
  for (const Performance& file : files)
    fingerprints.push_back(file.sequence ? fingerprint(*file.sequence) : Fingerprint{});
  Listing listing;
  for (const Piece& piece : group_into_pieces(files, fingerprints))
    for (const int member : piece.members) listing[piece.title].push_back(files[member].id);
  return listing;
}

Performance list_of(const std::string& path, int beats) {
  return beat_list_of(path, compose(beats, 1).beats);
}

}  // namespace

TEST_CASE("MIDI files are grouped by their music, in any key, tempo and order") {
  const Take first = compose(400, 1);
  const Take second = compose(100, 2);
  std::vector<Performance> files{
      file_of("1.mid", first),
      file_of("2.mid", play(second, {.seed = 1, .slips = 0.02})),
      file_of("3.mid", play(first, {.seed = 2, .slowness = 2, .transposition = -3, .slips = 0.02})),
      file_of("4.mid", play(splice(second, {{0, 60}, {0, 100}}), {.seed = 3, .slowness = 0.6})),
      file_of("5.mid", play(splice(first, {{100, 160}}))),
      file_of("6.mid", {})};
  const Listing expected{
      {"1 and 2 more", {"1.mid", "3.mid", "5.mid"}}, {"2 and 1 more", {"2.mid", "4.mid"}}, {"6", {"6.mid"}}};
  for (Random random(1); const int round : {1, 2, 3}) {
    CAPTURE(round);
    CHECK(group(files) == expected);
    random.shuffle(files);
  }
  CHECK(group({}).empty());
}

TEST_CASE("a recital does not fuse its pieces") {
  const Take both = compose(200, 3);
  CHECK(group({file_of("a.mid", splice(both, {{0, 100}})), file_of("b.mid", splice(both, {{100, 200}})),
               file_of("c.mid", both)})
            .size() == 2);
}

TEST_CASE("playings of a scale are one piece") {
  Take scale;
  for (int note = 0; note < 29; ++note)
    add_note(scale, 0.3 * note, 48 + (12 * (14 - std::abs(14 - note)) + 5) / 7);
  CHECK(group({file_of("a.mid", play(scale, {.seed = 1})),
               file_of("b.mid", play(scale, {.seed = 2, .transposition = 2}))})
            .size() == 1);
}

TEST_CASE("titles come from a piece's own folder, or else from its names, and are unique") {
  const Take first = compose(60, 1);
  const Take second = compose(60, 2);
  const auto titles = [&](const std::vector<std::string>& paths) {
    std::vector<std::string> found;
    for (const auto& entry : group({file_of(paths[0], first), file_of(paths[1], first),
                                    file_of(paths[2], second), file_of(paths[3], second)}))
      found.push_back(entry.first);
    return found;
  };
  using Titles = std::vector<std::string>;
  CHECK(titles({"x/Bach/1/a.mid", "x/Bach/1/b.mid", "x/Haydn/1/a.mid", "x/Haydn/1/c.mid"}) ==
        Titles{"Bach/1", "Haydn/1"});
  CHECK(titles({"x/op10_p01.mid", "x/op10_p02.mid", "x/op38 - Li.mid", "x/op38 - Lu.mid"}) ==
        Titles{"op10", "op38"});
  CHECK(titles({"take_1.mid", "take_3.mid", "take_2.mid", "take_4.mid"}) == Titles{"take", "take (2)"});
  CHECK(group({file_of("x/Islamey/Cho.mid", first), file_of("x/Islamey/Na.mid", first)}).contains("Islamey"));
}

TEST_CASE("lists of beats are grouped by folder and length") {
  CHECK(group({list_of("a.txt", 360), list_of("b.txt", 361)}).size() == 1);
  CHECK(group({list_of("a.txt", 360), list_of("b.txt", 360), list_of("c.txt", 270)}).size() == 1);
  CHECK(group({list_of("a.txt", 360), list_of("b.txt", 360), list_of("c.txt", 192), list_of("d.txt", 192)})
            .size() == 2);
  CHECK(group({list_of("a.txt", 360), list_of("b.txt", 300), list_of("c.txt", 192)}).size() == 3);
  CHECK(group({list_of("x/a.txt", 360), list_of("y/b.txt", 360)}).size() == 2);
  CHECK(group({list_of("a.txt", 60), annotated_file_of("b.mid", play(compose(60, 1)))}).size() == 1);
}

TEST_CASE("the columns of a table are one piece, whatever their lengths") {
  std::vector<Performance> files{list_of("M24-2.csv", 2), list_of("M24-2.csv", 9), list_of("M30-2.csv", 2)};
  for (Performance& file : files) {
    file.id += "#" + std::to_string(file.annotated.size());
    for (int row = 0; row < std::ssize(file.annotated); ++row) file.table_rows.push_back(row);
  }
  CHECK(group(files) == Listing{{"M24-2", {"M24-2.csv#2", "M24-2.csv#9"}}, {"M30-2", {"M30-2.csv#2"}}});
}

TEST_CASE("Vienna 4x22 is four pieces of 22" * doctest::skip(corpus::absent())) {
  const Listing listing = group(corpus::load("vienna4x22"));
  CHECK(listing.size() == 4);
  for (const auto& [title, members] : listing) CHECK(members.size() == 22);
  CHECK(listing.contains("Chopin_op38"));
}
