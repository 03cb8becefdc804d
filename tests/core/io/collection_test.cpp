#include "core/io/collection.hpp"

#include "core/base/random.hpp"
#include "core/io/limits.hpp"
#include "reading.hpp"

using namespace agogic;
using namespace agogic::reading;

namespace {

/// A file without bytes gets some that suit its name.
Collection collect_files(std::vector<File> files) {
  std::vector<Document> documents;
  for (File& file : files) {
    if (file.bytes.empty())
      file.bytes = file.path.ends_with("mid") || file.path.ends_with("MIDI") ? one_note() : "0.5\n1\n";
    documents.push_back(read_one(file.path, file.bytes));
  }
  return collect(documents);
}

/// Each performance's name, with "+" and its annotation where it is paired.
std::string outline(const Collection& collection) {
  std::string text;
  for (const Performance& performance : collection.performances) {
    text += (text.empty() ? "" : " | ") + performance.name;
    if (performance.sequence && !performance.annotated.empty()) text += '+' + performance.annotation_path;
  }
  return text;
}

std::string outline_of(const std::vector<File>& files) { return outline(collect_files(files)); }

}  // namespace

TEST_CASE("annotations pair with MIDI files by name") {
  for (const std::string name : {"X_annotations.txt", "x.beats", "X.txt", "X_beats.csv", "X.mid.txt",
                                 "X - Beat Times.csv", "other/X.txt"})
    CHECK(outline_of({{"X.mid"}, {name}}) == "X+" + name);
  CHECK(outline_of({{"X.mid"}, {"X2.txt"}}) == "X | X2");
  CHECK(outline_of({{"X.mid"}, {"X_beats.mid"}, {"X_beats.txt"}}) == "X | X_beats+X_beats.txt");
  CHECK(outline_of({{"a/X.mid"}, {"b/X.mid"}, {"b/X.txt"}}) == "a/X | b/X+b/X.txt");
  CHECK(outline_of({{"midi/a/X.mid"}, {"midi/b/X.mid"}, {"beats/b/X.txt"}, {"beats/a/X.txt"}}) ==
        "a/X+beats/a/X.txt | b/X+beats/b/X.txt");
}

TEST_CASE("an annotation that cannot be paired stays, with a warning") {
  const Collection second = collect_files({{"X.mid"}, {"X.beats"}, {"X.txt"}});
  CHECK(outline(second) == "X.mid+X.beats | X.txt");
  REQUIRE(second.problems.size() == 1);
  CHECK(second.problems[0].message.contains("second annotation"));
  const Collection unclear = collect_files({{"a/X.mid"}, {"b/X.mid"}, {"X.txt"}});
  CHECK(outline(unclear) == "X | a/X | b/X");
  CHECK(unclear.problems.size() == 1);
}

TEST_CASE("names have only as many folders as tell them apart") {
  CHECK(outline_of({{"r/a/p/X.mid"}, {"r/b/p/X.mid"}, {"r/b/q/X.mid"}, {"r/Y.mid"}}) ==
        "Y | a/p/X | b/p/X | q/X");
  CHECK(outline_of({{"X.mid"}, {"X.MIDI"}, {"X.mid"}}) == "X.MIDI | X.mid | X.mid (2)");
}

TEST_CASE("a list of names gives the columns their performers") {
  const File names{"pianistID_name.csv", "Anna,9058\nBoris,198\nAnna,77\nClara,pid77-02\n"};
  const std::string table =
      "pid9058b-15,pid0198-01,pid77-01,pid77-02,pid5-01\n0.5,0.5,0.5,0.5,0.5\n1,1,1,1,1\n";
  CHECK(outline_of({names, {"t.csv", table}}) ==
        "Boris | pid5-01 | Anna (pid77-01) | Clara | Anna (pid9058b-15)");
  CHECK(outline_of({{"s.csv", "A,B\n0.5,0.5\n1,1\n"}, {"t.csv", "A,C\n0.5,0.5\n1,1\n"}}) ==
        "s/A | B | t/A | C");
}

TEST_CASE("metadata finds a file by the end of its path") {
  const Collection collection = collect_files(
      {{"set/a/X.mid"},
       {"set/b/X.mid"},
       {"set/c/X.mid"},
       {"set/Y.mid"},
       {"set/metadata.csv",
        "composer,midi,year\nBach,a/X.mid,2004\n\"Liszt, F.\",b\\x.mid,2006\nRavel,z/Y.mid,2008\n"}});
  CHECK(metadata_columns(collection) == std::vector<std::string>{"composer", "year"});
  CHECK(metadata_values(collection, "Composer") ==
        std::vector<std::string>{"Ravel", "Bach", "Liszt, F.", ""});
}

TEST_CASE("the order of the files changes nothing") {
  std::vector<File> files{{"a/X.mid"},
                          {"b/X.mid"},
                          {"a/X.txt"},
                          {"a/X.beats"},
                          {"X.csv"},
                          {"Y.mid"},
                          {"c/Y.txt"},
                          {"d/Y.txt"},
                          {"bad.mid", "x"},
                          {"t.csv", "A,B\n0.5,0.5\n1,1\n"},
                          {"phrases1.txt", "1\n5\n"},
                          {"phrases2.txt", "1\n9\n"}};
  const auto everything = [&] {
    const Collection collection = collect_files(files);
    std::string text = outline(collection) + std::to_string(collection.phrase_starts.at(1).bar);
    for (const Problem& problem : collection.problems) text += problem.path + problem.message;
    return text;
  };
  const std::string expected = everything();
  Random random(1);
  for (int round = 0; round < 20; ++round) {
    random.shuffle(files);
    CHECK(everything() == expected);
  }
}

TEST_CASE("performances past the limit are left out with a message") {
  std::vector<Document> documents(limits::kPerformances + 2, read_one("a.mid", one_note()));
  for (std::size_t i = 0; i < documents.size(); ++i) documents[i].path = std::to_string(i) + ".mid";
  const Collection collection = collect(documents);
  CHECK(collection.performances.size() == limits::kPerformances);
  CHECK(collection.problems.size() == 1);
}
