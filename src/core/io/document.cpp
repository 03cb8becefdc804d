#include "core/io/document.hpp"

#include <algorithm>
#include <functional>
#include <new>
#include <set>

#include "core/io/foreign.hpp"
#include "core/io/limits.hpp"
#include "core/io/midi_events.hpp"
#include "core/io/midi_reader.hpp"
#include "core/io/path.hpp"
#include "core/io/structured.hpp"
#include "core/io/table_readers.hpp"

namespace agogic {
namespace {

Document refused(Problem problem) {
  Document document{problem.path};
  document.problems.push_back(std::move(problem));
  return document;
}

/// Turns what `read` throws into a problem.
std::optional<Problem> attempt(const std::string& path, auto read) {
  try {
    read();
    return std::nullopt;
  } catch (const ForeignFile& error) {
    return Problem{path, error.what(), ProblemKind::kForeign};
  } catch (const InputError& error) {
    return Problem{path, error.what()};
  } catch (const std::bad_alloc&) {
    return Problem{path, "Needs more memory than is free. Drop fewer or smaller files."};
  }
}

/// Says what a file is that is neither MIDI, nor a zip, nor text. Under the name of a file for Agogic, that
/// is a fault which the user must see, not one more foreign file.
void expect_text(const std::string& path, std::string_view bytes) {
  const auto refuse = [&](const std::string& message) {
    if (has_known_extension(path)) throw InputError(message);
    throw ForeignFile(message);
  };
  if (const std::optional<std::string> foreign = foreign_by_content(bytes)) refuse(*foreign);
  const std::string extension = extension_of(path);
  if (is_among(extension, kMidiExtensions)) throw InputError(midi::kLacksHeader);
  if (extension == "zip" || extension == "xlsx")
    throw InputError("Is not the zip archive or workbook that its name promises.");
  const bool utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  if (utf16 || !trimmed(bytes.substr(0, 4096)).contains('\0')) return;
  refuse("Is a binary file of an unknown kind, or text that is not UTF-8. " + std::string(kWhatToDrop));
}

bool holds_nothing(const Document& document) {
  return document.annotations.empty() && document.performer_names.empty() && !document.metadata &&
         document.phrase_starts.empty();
}

void warn_about_sequence(Document& document) {
  const Sequence& sequence = *document.sequence;
  const auto warn = [&](const char* message) {
    document.problems.push_back({document.path, message, ProblemKind::kWarning});
  };
  if (sequence.incomplete) warn("Is cut short, so its results are incomplete. Copy the file again.");
  if (sequence.notes.empty())
    warn(sequence.drums.empty() ? "Has no notes." : "Has only percussion (channel 10), which has no pitch.");
}

class Reader {
 public:
  explicit Reader(const std::vector<ColumnChoice>& choices) : choices_(choices) {}

  /// Adds the file's documents, or else one problem.
  void add(const std::string& path, int nesting, auto load) {
    const std::size_t before = documents_.size();
    if (auto problem = attempt(path, [&] { read(path, load(), nesting); })) {
      documents_.resize(before);
      documents_.push_back(refused(std::move(*problem)));
    }
  }

  std::vector<Document> take_documents() { return std::move(documents_); }

 private:
  void read(const std::string& path, std::string_view bytes, int nesting) {
    const std::optional<Problem> unread = refusal_unread(path, bytes.size());
    const bool fits = bytes.size() <= limits::bytes_allowed(path);
    if (fits && !is_zip(bytes) && midi::has_header(bytes) && !foreign_by_content(bytes))
      return keep({path, std::make_shared<const Sequence>(read_midi(bytes))});
    if (unread) return keep(refused(*unread));
    if (bytes.empty()) throw InputError("Is empty. Save or copy it again.");
    if (is_zip(bytes)) return read_archive(path, bytes, nesting + 1);
    expect_text(path, bytes);
    read_text(path, decode_text(bytes));
  }

  void read_text(const std::string& path, std::string_view text) {
    const std::string_view start = trimmed(text);
    const std::string extension = extension_of(path);
    if (extension == "match" || io::is_match(text)) {
      Document document{path};
      io::read_match(text, document);
      keep(std::move(document));
    } else if (extension == "svl" || (start.starts_with('<') && !is_among(extension, "csv tsv"))) {
      read_layers(path, io::read_svl(text));
    } else if (extension == "jams" || extension == "json" || start.starts_with('{')) {
      read_layers(path, io::read_jams(text));
    } else {
      keep(read_sheet(path, io::split_text(text)));
    }
  }

  /// Several annotators' beats of one recording.
  void read_layers(const std::string& path, std::vector<io::Sheet> layers) {
    limits::check_count(layers.size(), limits::kPerformances, "annotations");
    Document document{path};
    std::set<std::string> names;
    for (io::Sheet& layer : layers) {
      std::string name = layer.name;
      if (name.empty() || names.contains(name))
        name += (name.empty() ? "Annotation " : " ") + std::to_string(names.size() + 1);
      names.insert(name);
      if (layer.rows.size() < 2 && layers.size() > 1) continue;
      const std::size_t before = document.annotations.size();
      io::read_beat_table(io::find_table(std::move(layer)), choice_for(path), document);
      for (std::size_t i = before; layers.size() > 1 && i < document.annotations.size(); ++i)
        document.annotations[i].column = name + document.annotations[i].column;
    }
    if (document.annotations.empty() && document.problems.empty()) throw InputError("Holds no beat times.");
    keep(std::move(document));
  }

  Document read_sheet(const std::string& path, io::Sheet sheet) const {
    Document document{path};
    const std::optional<ColumnChoice> choice = choice_for(path);
    if (!choice && (io::read_metadata(sheet, document) || io::read_performer_names(sheet, document)))
      return document;
    const io::Table table = io::find_table(std::move(sheet));
    if (choice || !io::read_phrase_starts(table, document)) io::read_beat_table(table, choice, document);
    return document;
  }

  /// A workbook with one sheet of use is that sheet, under the workbook's name, so that it pairs with MIDI.
  void read_sheets(const std::string& path, std::vector<io::Sheet> sheets) {
    if (sheets.size() == 1) return keep(read_sheet(path, std::move(sheets[0])));
    std::vector<Document> documents;
    for (io::Sheet& sheet : sheets) {
      const std::string sheet_path = path + '/' + sheet.name + ".sheet";
      if (auto problem =
              attempt(sheet_path, [&] { documents.push_back(read_sheet(sheet_path, std::move(sheet))); }))
        documents.push_back(refused(std::move(*problem)));
    }
    const auto unused = std::ranges::stable_partition(documents, std::not_fn(holds_nothing));
    if (unused.size() + 1 == documents.size()) {
      documents[0].path = path;
      for (Document& other : unused) {
        for (Problem& problem : other.problems) {
          if (problem.kind != ProblemKind::kAmbiguous) problem.kind = ProblemKind::kWarning;
          documents[0].problems.push_back(std::move(problem));
        }
      }
      documents.resize(1);
    }
    for (Document& document : documents) keep(std::move(document));
  }

  void read_archive(const std::string& path, std::string_view bytes, int nesting) {
    ZipReader archive(bytes);
    if (io::is_workbook(archive)) return read_sheets(path, io::read_workbook(archive, budget_));
    if (nesting > limits::kArchiveNesting)
      throw InputError("Lies inside more than the limit of " + std::to_string(limits::kArchiveNesting) +
                       " zip archives. Unpack it first.");
    limits::check_count(entry_count_ += archive.entries().size(), limits::kArchiveEntries, "files");
    const std::size_t before = documents_.size();
    std::vector<const ZipEntry*> wanted;
    for (const ZipEntry& entry : archive.entries()) {
      if (is_litter(entry.path) || extension_of(entry.path) == "agogic") continue;
      if (auto problem = refusal_unread(path + '/' + entry.path, entry.bytes)) {
        keep(refused(std::move(*problem)));
      } else {
        budget_.spend(entry.bytes);
        wanted.push_back(&entry);
      }
    }
    for (const ZipEntry* entry : wanted) {
      add(path + '/' + entry->path, nesting, [&] { return archive.unpack(*entry); });
      limits::check_count(note_count_, limits::kArchiveNotes, "notes and beats");
    }
    if (documents_.size() == before) throw InputError("Is a zip archive with nothing to read in it.");
  }

  void keep(Document document) {
    if (document.sequence) {
      warn_about_sequence(document);
      note_count_ += document.sequence->notes.size() + document.sequence->drums.size() +
                     document.sequence->tempo_map.tempi.size();
    }
    for (const Annotation& annotation : document.annotations) note_count_ += annotation.beats.size();
    documents_.push_back(std::move(document));
  }

  std::optional<ColumnChoice> choice_for(const std::string& path) const {
    for (auto choice = choices_.rbegin(); choice != choices_.rend(); ++choice)
      if (choice->path.empty() || choice->path == path) return *choice;
    return std::nullopt;
  }

  const std::vector<ColumnChoice>& choices_;
  std::vector<Document> documents_;
  UnzipBudget budget_;
  std::size_t entry_count_ = 0;
  std::size_t note_count_ = 0;
};

}  // namespace

std::vector<Document> read_documents(const File& file, const std::optional<ColumnChoice>& choice) {
  return read_documents_with(file, choice ? std::vector{*choice} : std::vector<ColumnChoice>{});
}

std::vector<Document> read_documents_with(const File& file, const std::vector<ColumnChoice>& choices) {
  if (is_litter(file.path)) return {};
  Reader reader(choices);
  reader.add(file.path, 0, [&] { return std::string_view(file.bytes); });
  return reader.take_documents();
}

std::optional<Problem> refusal_unread(const std::string& path, std::uint64_t bytes) {
  if (auto message = foreign_by_name(path)) return Problem{path, std::move(*message), ProblemKind::kForeign};
  const std::uint64_t allowed = limits::bytes_allowed(path);
  if (bytes <= allowed) return std::nullopt;
  return Problem{path, "Is larger than the limit of " + std::to_string(allowed / limits::kMebibyte) +
                           " MiB. Split it into smaller files."};
}

}  // namespace agogic
