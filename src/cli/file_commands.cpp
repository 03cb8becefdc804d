// The commands that read one file or two: notes, beats and evaluate.
#include <algorithm>
#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/loading.hpp"
#include "core/base/error.hpp"
#include "core/check/summary.hpp"
#include "core/report/table.hpp"

namespace agogic::cli {
namespace {

constexpr int kTimeDecimals = 6;

/// Tells its warnings, and throws InputError if it holds no performance or several.
Document read_one(const std::string& path, const Arguments& arguments) {
  const Input input = load_input(path);
  if (const auto refusal = refusal_unread(path, input.size)) throw InputError(path + ": " + refusal->message);
  const std::vector<Document> documents =
      read_documents_with({input.path, *input.bytes}, column_choices(arguments));
  if (documents.size() != 1)
    throw InputError(path + ": It holds " + count_of(documents.size(), "file") + "; name one.");
  const Document& document = documents.front();
  if (!document.sequence && document.annotations.empty()) {
    if (document.problems.empty()) throw InputError(path + ": It holds neither notes nor beats.");
    const Problem& problem = document.problems.front();
    throw InputError(path + ": " + problem.message +
                     (problem.kind == ProblemKind::kAmbiguous ? " (See --column and --unit.)" : ""));
  }
  for (const Problem& problem : document.problems) tell(path, problem.message);
  return document;
}

Beats read_beats(const std::string& path, const Arguments& arguments) {
  const Document document = read_one(path, arguments);
  if (document.annotations.size() > 1)
    throw InputError(path + ": It holds the beats of " + std::to_string(document.annotations.size()) +
                     " performances. Choose one with --column, or print them all with \"agogic grid\".");
  if (!document.annotations.empty() && !(document.sequence && arguments.tracker))
    return document.annotations.front().beats;
  return track(*document.sequence, with_tracking_options({}, arguments));
}

}  // namespace

int print_notes(const Arguments& arguments) {
  const std::string& path = arguments.paths.front();
  const Document document = read_one(path, arguments);
  if (!document.sequence) throw InputError(path + ": It holds beats, and no notes.");
  std::vector<Note> notes;
  std::ranges::merge(document.sequence->notes, document.sequence->drums, std::back_inserter(notes), {},
                     &Note::onset_seconds, &Note::onset_seconds);
  std::string lines;
  for (const Note& note : notes)
    lines += fixed(note.onset_seconds, kTimeDecimals) + '\t' + fixed(note.length_seconds, kTimeDecimals) +
             '\t' + std::to_string(note.pitch) + '\t' + std::to_string(note.velocity) + '\n';
  std::cout << lines;
  return 0;
}

int print_beats(const Arguments& arguments) {
  const Beats beats = read_beats(arguments.paths.front(), arguments);
  std::cout << write_beats(beats, arguments.format.value_or(BeatFormat::kPlain));
  return 0;
}

int print_evaluation(const Arguments& arguments) {
  Beats reference = read_beats(arguments.reference, {});
  Beats estimate = read_beats(arguments.paths.front(), arguments);
  for (Beats* beats : {&reference, &estimate}) std::ranges::stable_sort(*beats, {}, &Beat::seconds);
  const MeasureOptions options{.trim_seconds = arguments.trim_seconds.value_or(0)};
  const Measures measures = measure(reference, estimate, options);
  nlohmann::ordered_json json;  // It writes an undefined measure as null.
  for (int index = 0; index < kMeasureKindCount; ++index) {
    const auto kind = static_cast<MeasureKind>(index);
    json[name_of(kind)] = value_of(measures, kind);
  }
  json.update({{"precision", measures.precision},
               {"recall", measures.recall},
               {"level", name_of(measures.level)},
               {"reference_beats", measures.reference_beats},
               {"estimated_beats", measures.estimated_beats},
               {"trim_seconds", options.trim_seconds}});
  if (is_missing(measures.f_measure))
    tell("evaluate", "The measures are undefined: a list has fewer than two beats.");
  std::cout << json.dump(2) << '\n';
  return 0;
}

}  // namespace agogic::cli
