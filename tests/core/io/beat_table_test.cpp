#include "core/io/limits.hpp"
#include "reading.hpp"

using namespace agogic;
using namespace agogic::reading;

TEST_CASE("the ways of saving one list all read alike") {
  // NOLINTBEGIN(bugprone-suspicious-missing-comma): the longest forms take two lines.
  const std::string forms[] = {
      "0.5\t3\n1.25\t1\n2\t2\n2.5\t3\n3.1\t1\n",
      "  0.5   3\r  1.25  1\r\r  2     2\r  2.5   3\r  3.1   1",
      "0,5 3\n1,25 1\n2 2\n2,5 3\n3,1 1\n",
      "0.5, 3\n1.25, 1\n2, 2\n2.5, 3\n3.1, 1\n",
      "\"0,5\",\"3\"\n\"1,25\",\"1\"\n\"2\",\"2\"\n\"2,5\",\"3\"\n\"3,1\",\"1\"\n",
      "\"TIME\",\"LABEL\"\n\"0.50\",\"0.3\"\n\"1.25\",\"1.1\"\n\"2.00\",\"1.2\"\n\"2.50\",\"1.3\"\n\"3.10\","
      "\"2.1\"\n",
      "0.5,0:3\n1.25,1:1\n2,1:2\n2.5,1:3\n3.1,2:1\n",
      "0.3\t0.5\n1.1\t1.25\n1.2\t2\n1.3\t2.5\n2.1\t3.1\n",
      "0.5\t0.5\tb,3/4,-2\n1.25\t1.25\tdb\n2\t2\tbR\n2.5\t2.5\tb,,1\n3.1\t3.1\tDB\n",
      "0.5\t0.5\t3\n\\\t100\t200\n1.25\t1.25\t1\n\\\t100\t200\n2\t2\t2\n2.5\t2.5\t3\n3.1\t3.1\t1\n",
      "% start end label\n0.5 1.25 3\n1.25 2 1 # loud\n2 2.5 2\n2.5 3.1 3\n3.1 4 1\n",
      "\xEF\xBB\xBFWaltz, take 2;;\r\n;;\r\nBar;Beat;Time "
      "(s)\r\n0;3;0,5\r\n1;1;1,25\r\n;;\r\n1;2;2\r\n1;3;2,5\r\n2;1;3,1\r\n",
      "Sample rate,44100\nTempo,120\n\nbeat,time\n,ms\n3,500\n1,1250\n2,2000\n3,2500\n1,3100\nTotal,9350\n",
      "sep=|\nonset|position|note\n0:00.5|2|\n0:01.25|0|a\n2 s|1|\n2500 ms|2|\n31e-1|0|\n",
      ",time,downbeat,tempo\n0,0.5,False,80\n1,1.25,True,80\n2,2,False,120\n3,2.5,False,100\n4,3.1,True,\n",
      "0.5 0\n1.25 1\n2 0\n2.5 0\n3.1 1\n",
      "bar,time,remark\n0,0.5,\"two\nlines\"\n1,1.25,\"5\"\" tape\"\n1,2,\n1,2.5,\n2,3.1,\n",
      "# beat,time_ms\n3,500.0\n1,1250.0\n2,2000.0\n3,2500.0\n1,3100.0\n",
      "Beat time (s)\tBeat\tPr\xE9lude\n0.5\t3\n1.25\t1\n2\t2\n2.5\t3\n3.1\t1\n",
  };
  // NOLINTEND(bugprone-suspicious-missing-comma)
  for (const std::string& form : forms) {
    CAPTURE(form);
    CHECK(beats_in(form) == "0.5:3 1.25:1 2:2 2.5:3 3.1:1");
    CHECK(read_one("a.csv", form).problems.empty());
  }
}

TEST_CASE("lists without positions") {
  const std::string forms[] = {
      "0.5\n1.25\n2\n",
      "0,5\n1,25\n2,0\n",
      "Chopin, Waltz\n0,5\n1,25\n2,0\n",
      "Tempo di valse\n0.5\n1.25\n2\n",
      "Waltz, take 2\n\nTime (s)\n0,500\n1,250\n2,000\n",
      "0.5,New Point\n1.25,New Point\n2,New Point\n",
      "0.5,120.3\n1.25,80.1\n2,95.7\n",
      "index,beats\n1,0.5\n2,1.25\n3,2\n",
      "0.5\t0.5\t\n1.25\t1.25\t\n2\t2\t\n",
      "start,end\n0.5,1.25\n1.25,2\n2,3\n",
      "\xFF\xFE" + hex("3000 2E00 3500 0A00 3100 2E00 3200 3500 0A00 3200"),
  };
  for (const std::string& form : forms) {
    CAPTURE(form);
    CHECK(beats_in(form) == "0.5 1.25 2");
  }
  CHECK(beats_in("0.5,7\n1,8\n1.5,9\n2,10\n") == "0.5 1 1.5 2");
  CHECK(beats_in("1,1\n2,2\n3,3\n4,1\n") == "1:1 2:2 3:3 4:1");
}

TEST_CASE("labels are text: 1.10 is the tenth beat, even after a spreadsheet has made 1.1 of it") {
  CHECK(beats_in("0.5,1.9\n1,1.10\n1.5,1.11\n2,2.1\n") == "0.5:9 1:10 1.5:11 2:1");
  CHECK(beats_in("0.5,1.9\n1,1.1\n1.5,1.11\n2,2.1\n") == "0.5:9 1:10 1.5:11 2:1");
}

TEST_CASE("an ASAP upbeat is counted back from the time signature, in dotted beats where it is compound") {
  CHECK(beats_in("0.5\t0.5\tb,12/8\n1\t1\tdb\n") == "0.5:4 1:1");
}

TEST_CASE("a wide table gives a performance for each column, and keeps its empty cells") {
  const std::string table =
      ",measure_number,beat_number,Anna,Bar-Illan,Anna\n0,1,2,0.5,0.6,0.7\n1,2,0,1,,1.4\n2,2,1,1.6,NA,2\n3,2,"
      "2,2.2,2.4,2.7\n";
  CHECK(beats_in(table) ==
        "Anna=0.5:3 1:1 1.6:2 2.2:3; Bar-Illan=0.6:3 2.4:3; Anna, column 6=0.7:3 1.4:1 2:2 2.7:3");
  CHECK(read_one("a.csv", table).annotations[1].table_rows == std::vector{0, 3});
  CHECK(beats_in("bar,beat,1939,1952\n1,1,0.5,0.6\n1,2,1.2,1.4\n2,1,1.8,2\n") ==
        "1939=0.5:1 1.2:2 1.8:1; 1952=0.6:1 1.4:2 2:1");
  CHECK(beats_in("beat,A,B\n1,0.0,0.5\n2,1.0,1.2\n3,2.0,2.1\n") == "A=0:1 1:2 2:3; B=0.5:1 1.2:2 2.1:3");
  CHECK(beats_in("Time,Time\nA,B\n0.5,0.6\n1,1.4\n") == "A=0.5 1; B=0.6 1.4");
  CHECK(beats_in("0.5 0.4\n1 1.4\n") == "Column 1=0.5 1; Column 2=0.4 1.4");
}

TEST_CASE("what is passed over is told") {
  expect_problem("a.csv", "A,B,C\n0.5,0.6,0.7\n1,oops,1.4\n2,2,2.1\n", ProblemKind::kWarning,
                 "Line 3, column \"B\": \"oops\"");
  expect_problem("a.csv", "A,B,C\n0.5,,0.7\n1,,1.4\n", ProblemKind::kWarning, "\"B\" is not read");
  expect_problem("a.csv", "A,End,C\n0.5,0.6,0.7\n1,1.2,1.4\n", ProblemKind::kWarning, "\"End\" is not read");
  expect_problem("a.txt", "0.5\t0.5\t1\n\t1\t2\n1.5\t1.5\t1\n", ProblemKind::kWarning, "Line 2 has no time");
}

TEST_CASE("a doubled or slightly misplaced beat is kept for the data-set check") {
  CHECK(beats_in("0.5\n1\n1\n1.5\n2\n") == "0.5 1 1 1.5 2");
  CHECK(beats_in("0.5\n1\n1.5\n1.45\n2\n2.5\n") == "0.5 1 1.5 1.45 2 2.5");
  expect_problem("a.txt", "0.5\n1\n1\n1.5\n2\n", ProblemKind::kWarning, "Line 3");
}

TEST_CASE("a spoilt time is refused by its line, in the first row too") {
  expect_problem("a.txt", "0.5\n1\noops\n2\n", ProblemKind::kRefused, "Line 3: \"oops\"");
  expect_problem("a.txt", "about 0.500\n1\n1.5\n", ProblemKind::kRefused, "Line 1");
  expect_problem("a.txt", "#DIV/0!\t3\n1.1\t1\n1.5\t2\n", ProblemKind::kRefused, "Line 1");
  expect_problem("a.csv", "time\n0.5\ninf\n1.5\n", ProblemKind::kRefused, "Line 3");
  expect_problem("a.csv", "time,label\n", ProblemKind::kRefused, "no beat times");
}

TEST_CASE("an ambiguous table names the line and the cause, and its suggestion reads it") {
  const auto answered = [](const std::string& bytes, const std::string& words) {
    return beats_in(bytes, "a.csv",
                    expect_problem("a.csv", bytes, ProblemKind::kAmbiguous, words).preview.suggestion);
  };
  CHECK(answered("22050,1\n44100,2\n88200,1\n", "frames without a sample rate") == "0.5:1 1:2 2:1");
  CHECK(answered("frame\n0\n22050\n", "Line 2") == "0 0.5");
  CHECK(answered("500\n1000\n1600\n", "milliseconds") == "0.5 1 1.6");
  CHECK(answered("bar,beat,tempo\n1,1,60\n1,2,120\n", "tempi instead of times") == "0:1 1:2 1.5");
  CHECK(answered("120\n60\n120\n60\n", "tempi") == "0 0.5 1.5 2 3");
  CHECK(answered("0.5\n0.5\n0.5\n", "intervals") == "0 0.5 1 1.5");
  CHECK(answered("A,B,C\n120,60,60\n60,30,60\n", "Line 3") == "A=0 0.5 1.5; B=0 1 3; C=0 1 2");
  CHECK(answered("0.5\n1\n1.5\n0.4\n1\n1.6\n",
                 "Line 4: \"0.4\" is not later than the beat before it: the times restart") ==
        "Column 1 from line 1=0.5 1 1.5; Column 1 from line 4=0.4 1 1.6");
  expect_problem("a.csv", "A,B\n0.21,0.3\n0.18,0.4\n0.35,0.2\n0.1,0.1\n", ProblemKind::kAmbiguous,
                 "loudness");
  expect_problem("a.csv", "0.5\n1\n15\n2\n2.5\n3\n", ProblemKind::kAmbiguous, "Line 4");
  expect_problem("a.tsv", "0.5\t0.2\t60\t50\n1\t0.2\t65\t51\n", ProblemKind::kAmbiguous, "list of notes");
  expect_problem("a.lab", "0.5 2.5 C:maj\n2.5 4.5 A:min\n", ProblemKind::kAmbiguous, "chords");
}

TEST_CASE("times that run along the rows are refused, not read down the columns") {
  expect_problem("a.csv", "0.5, 1.0, 1.5, 2.1\n", ProblemKind::kRefused, "Transpose");
  expect_problem("a.csv", "A,0.5,1.0,1.5,2.1\nB,0.6,1.1,1.7,2.3\n", ProblemKind::kRefused, "Transpose");
  CHECK(read_one("a.csv", "A,B,C,D\n0.51,0.52,0.53,0.54\n1.21,1.32,1.43,1.54\n").annotations.size() == 4);
}

TEST_CASE("irregular labels behind the times are no second performance") {
  CHECK(beats_in("0.5\t1.1\n1\t1.2\n1.5\t1.3\n2\t3.1\n2.5\t3.3\n") == "0.5:1 1:2 1.5:3 2:1 2.5:3");
}

TEST_CASE("a preview shows the table as the choice numbers it") {
  const std::string table = "Title\nlabel,sample\nx,100\ny,200\n";
  const Preview preview = expect_problem("a.csv", table, ProblemKind::kAmbiguous, "frames").preview;
  CHECK(preview.header == std::vector<std::string>{"label", "sample"});
  CHECK(preview.rows == std::vector<std::vector<std::string>>{{"x", "100"}, {"y", "200"}});
  CHECK(beats_in(table, "a.csv", ColumnChoice{1, TimeUnit::kFrames, 100}) == "1 2");
  CHECK(beats_in(table, "a.csv", ColumnChoice{1, TimeUnit::kFrames, 0}).contains("sample rate"));
  CHECK(beats_in(table, "a.csv", ColumnChoice{9}).contains("no column"));
}

TEST_CASE("tables past a limit are refused") {
  expect_problem("a.csv", "seconds\n1\n90000\n", ProblemKind::kRefused, "24 hours");
  std::string rows;
  for (std::size_t i = 0; i <= limits::kBeats; ++i) rows += "1\n";
  expect_problem("a.csv", rows, ProblemKind::kRefused, "200000 rows");
  expect_problem("a.csv", "1" + std::string(limits::kPerformances, ','), ProblemKind::kRefused,
                 "10000 columns");
}

TEST_CASE("phrase starts") {
  const auto starts = [](const std::string& path, const std::string& bytes) {
    return read_one(path, bytes).phrase_starts;
  };
  const std::vector<PhraseStart> plain{{1, 1}, {4, 3}, {9, 1}};
  CHECK(starts("phrases.txt", "1\n4.3\n9\n") == plain);
  CHECK(starts("phrases.txt", "1,1\n4,3\n9,1\n") == plain);
  CHECK(starts("a.csv", "phrase,bar,beat\n1,1,1\n2,4,3\n3,9,1\n") == plain);
  CHECK(starts("a.csv", "phrase start;group\n0.3;A\n4.3;B\n") ==
        std::vector<PhraseStart>{{0, 3, "A"}, {4, 3, "B"}});
  CHECK(starts("Op24 Phrases.txt", "1 A\n5 A\n") == std::vector<PhraseStart>{{1, 1, "A"}, {5, 1, "A"}});
  CHECK(beats_in("0.5\n1.0\n1.52\n", "phrase1.txt") == "0.5 1 1.52");
  CHECK(beats_in("phrase,beat,A\n1,1,0.5\n1,2,1.25\n2,1,2.07\n") == "0.5:1 1.25:2 2.07:1");
  expect_problem("phrases.txt", "1\n9\n5\n", ProblemKind::kRefused, "Line 3");
}
