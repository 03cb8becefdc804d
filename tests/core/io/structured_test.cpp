#include "core/io/zip.hpp"
#include "reading.hpp"

using namespace agogic;
using namespace agogic::reading;

namespace {

std::string workbook(const std::vector<std::string>& sheets) {
  std::vector<File> parts{
      {"xl/sharedStrings.xml", "<sst><si><t>time</t></si><si><r><t>la</t></r><r><t>bel</t></r></si></sst>"}};
  std::string list;
  std::string relations = R"(<Relationship Id="s" Type="a/sharedStrings" Target="sharedStrings.xml"/>)";
  for (const std::string& rows : sheets) {
    const std::string id = std::to_string(parts.size());
    parts.push_back(
        {"xl/" + id + ".xml", "<x:worksheet><x:sheetData>" + rows + "</x:sheetData></x:worksheet>"});
    list.append("<sheet name='Op. " + id).append("' r:id='" + id + "'/>");
    relations.append("<Relationship Id='" + id).append("' Target='/xl/" + id + ".xml'/>");
  }
  parts.push_back({"xl/workbook.xml", "<workbook><sheets>" + list + "</sheets></workbook>"});
  parts.push_back({"xl/_rels/workbook.xml.rels", "<Relationships>" + relations + "</Relationships>"});
  return write_zip(parts);
}

constexpr const char* kMatchHead = "info(midiClockUnits,50).\ninfo(midiClockRate,500000).\n";

}  // namespace

TEST_CASE("JAMS") {
  CHECK(beats_in(R"({"annotations": [{"namespace": "chord", "data": [{"time": 0}]},
      {"namespace": "beat", "data": [{"time": 1, "value": 1.0}, {"time": 0.5, "value": 3}]}]})",
                 "a.jams") == "0.5:3 1:1");
  CHECK(
      beats_in(
          R"({"annotations": [{"namespace": "beat", "annotation_metadata": {"annotator": {"name": "A"}}, "data": [{"time": 1}]},
      {"namespace": "beat_position", "data": {"time": [2], "value": [{"position": 2}]}}]})",
          "a.jams") == "A=1; Annotation 2=2:2");
  expect_problem("a.jams", R"({"annotations": []})", ProblemKind::kRefused, "namespace");
  expect_problem("a.jams", "{\n\"annotations\": [", ProblemKind::kRefused, "Line 2");
  expect_problem("a.jams", std::string(100'000, '['), ProblemKind::kRefused, "nested");
  expect_problem("a.json", "{}", ProblemKind::kForeign, "not JAMS");
}

TEST_CASE("Sonic Visualiser layers") {
  const auto layer = [](const std::string& model) {
    return "<sv><data><model dataset='0' " + model +
           "/><dataset id='0'><point frame='24000' label='1.9'/>"
           "<point frame='48000' label='1.10' seconds='7'/></dataset></data></sv>";
  };
  CHECK(beats_in(layer("sampleRate='48000'"), "a.svl") == "0.5:9 1:10");
  expect_problem("a.svl", layer(""), ProblemKind::kAmbiguous, "sample rate");
  expect_problem("a.svl", layer("subtype='note'"), ProblemKind::kRefused, "without time instants");
  expect_problem("a.svl", layer("").substr(0, 50), ProblemKind::kRefused, "XML is damaged");
}

TEST_CASE("workbooks") {
  const std::string beats = R"(<row r="3"><c r="B3" t="s"><v>0</v></c><c r="D3" t="s"><v>1</v></c></row>
      <row><c r="B4"><f>1/2</f><v>0.5</v></c><c r="D4"><v>1.1000000000000001</v></c></row>
      <row><c/><c t="str"><v>1,25</v></c><c/><c t="inlineStr"><is><t>1.2</t></is></c></row>)";
  const std::string notes = R"(<row><c t="inlineStr"><is><t>Tapped twice</t></is></c></row>)";
  CHECK(beats_in(workbook({beats}), "a.xlsx") == "0.5:1 1.25:2");
  const Document among_others = read_one("a.xlsx", workbook({notes, "", beats}));
  CHECK(among_others.path == "a.xlsx");
  CHECK(among_others.annotations.size() == 1);
  const std::vector<Document> two = read_documents({"a.xlsx", workbook({beats, beats})});
  REQUIRE(two.size() == 2);
  CHECK(two[1].path == "a.xlsx/Op. 2.sheet");
  expect_problem("a.xlsx", workbook({beats + R"(<row r="9"><c r="B9" t="e"><v>#REF!</v></c></row>)"}),
                 ProblemKind::kRefused, "Row 9");
  expect_problem("a.xlsx", workbook({""}), ProblemKind::kRefused, "empty workbook");
}

TEST_CASE("a match file gives notes, and beats at the median onset with silent ones interpolated") {
  const std::string match = kMatchHead + std::string(R"(scoreprop(timeSignature,6/8,0:1,0,-3.0000).
scoreprop(timeSignature,3/4,2:1,0,6.0000).
snote(a,[C,n],4,0:1,0,3/8,-3.0000,0.0000,[])-note(1,60,50,60,70,0,0).
snote(g,[D,n],4,1:1,0,0,0.0000,0.0000,[grace])-note(2,62,80,85,70,0,0).
snote(b,[C,n],4,1:1,0,1/8,0.0000,1.0000,[])-note(3,60,98,110,70,0,0).
snote(c,[E,n],4,1:1,0,1/8,0.0000,1.0000,[])-note(4,64,102,110,70,0,0).
snote(d,[E,n],4,1:2,0,1/8,1.0000,2.0000,[])-note(5,64,120,130,70,0,0).
snote(e,[E,n],4,1:4,0,1/8,3.0000,4.0000,[])-deletion.
snote(f,[E,n],4,2:1,0,1/4,6.0000,7.0000,[])-note(6,64,220,230,70,0,0).
snote(h,[E,n],4,2:2,0,1/4,7.0000,8.0000,[])-note(7,64,260,270,70,0,0).
insertion-note(8,30,10,20,70,0,0).
sustain(15,100).
sustain(40,0).
)");
  CHECK(beats_in(match, "a.match") == "0.5:2 1:1 1.6:2 2.2:1 2.6:2");
  const Sequence sequence = *read_one("a.match", match).sequence;
  REQUIRE(sequence.notes.size() == 8);
  CHECK(sequence.notes[0].sounding_seconds == doctest::Approx(0.3));
  expect_problem("a.match", match + "snote(i,[E", ProblemKind::kWarning, "cut short");
  expect_problem("a.match", match + "insertion-note(8,300,10,20,70).\n", ProblemKind::kRefused, "Line 16");
}

TEST_CASE("an older match file spells its pitches") {
  const Document document =
      read_one("a.match", kMatchHead + std::string("info(timeSignature,[3/4]).\n") +
                              "snote(1,[B,b],3,0:3,0,1/4,-1.0,0.0,[s])-note(1,[B,b],3,50,60,90,77).\n");
  REQUIRE(document.sequence);
  CHECK(document.sequence->notes[0].pitch == 58);
  CHECK(document.sequence->notes[0].velocity == 77);
  CHECK(spell(document.annotations[0].beats) == "0.5:3");
}
