// What the tests of the readers share.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "core/io/document.hpp"

namespace agogic::reading {

inline Document read_one(const std::string& path, const std::string& bytes,
                         const std::optional<ColumnChoice>& choice = {}) {
  const std::vector<Document> documents = read_documents({path, bytes}, choice);
  REQUIRE(documents.size() == 1);
  return documents[0];
}

/// "0.5:3 1:1", or "0.5 1" without positions.
inline std::string spell(const Beats& beats) {
  std::string text;
  for (const Beat& beat : beats) {
    char seconds[32];
    std::snprintf(seconds, sizeof seconds, "%g", beat.seconds);
    text += (text.empty() ? "" : " ") +
            (seconds + (beat.position > 0 ? ':' + std::to_string(beat.position) : ""));
  }
  return text;
}

/// Each annotation spelt out, with its name if it has one; or else the message of the refusal.
inline std::string beats_in(const std::string& bytes, const std::string& path = "a.csv",
                            const std::optional<ColumnChoice>& choice = {}) {
  const Document document = read_one(path, bytes, choice);
  std::string text;
  for (const Annotation& annotation : document.annotations)
    text += (text.empty() ? "" : "; ") + (annotation.column.empty() ? "" : annotation.column + '=') +
            spell(annotation.beats);
  return text.empty() && !document.problems.empty() ? document.problems[0].message : text;
}

/// Checks that the file has one problem, of this kind and with these words in its message.
inline Problem expect_problem(const std::string& path, const std::string& bytes, ProblemKind kind,
                              const std::string& words) {
  const Document document = read_one(path, bytes);
  CAPTURE(words);
  REQUIRE(document.problems.size() == 1);
  const Problem& problem = document.problems[0];
  CAPTURE(problem.message);
  CHECK(problem.kind == kind);
  CHECK(problem.message.contains(words));
  CHECK((document.sequence || !document.annotations.empty()) == (kind == ProblemKind::kWarning));
  return problem;
}

/// Bytes from pairs of hexadecimal digits, with any spaces between.
inline std::string hex(std::string digits) {
  std::erase(digits, ' ');
  std::string bytes;
  for (std::size_t i = 0; i < digits.size(); i += 2)
    bytes += static_cast<char>(std::stoi(digits.substr(i, 2), nullptr, 16));
  return bytes;
}

inline std::string track_chunk(const std::string& body) {
  std::string chunk = "MTrk";
  for (int shift = 24; shift >= 0; shift -= 8) chunk += static_cast<char>(body.size() >> shift);
  return chunk + body;
}

/// Tracks in hexadecimal, each closed here. By default a tick is 10 ms.
inline std::string midi_file(const std::vector<std::string>& tracks, int type = 1,
                             const std::string& division = "0032") {
  std::string bytes = "MThd" + hex("00000006 00") + static_cast<char>(type) + '\0' +
                      static_cast<char>(tracks.size()) + hex(division);
  for (const std::string& track : tracks) bytes += track_chunk(hex(track + "00 FF2F00"));
  return bytes;
}

inline std::string one_note() { return midi_file({"00 903C40  32 803C00"}); }

}  // namespace agogic::reading
