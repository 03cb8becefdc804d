#include "core/io/foreign.hpp"

#include <algorithm>

#include "core/io/document.hpp"
#include "core/io/path.hpp"

namespace agogic {
namespace {

struct Kind {
  std::string_view extensions;
  std::string_view what;
  std::string_view remedy = kWhatToDrop;
};

constexpr std::string_view kInsteadOfSound =
    "Agogic does not read sound: drop a MIDI recording or transcription of it, or its beat times from Sonic "
    "Visualiser or Audacity.";
constexpr std::string_view kExportMidi = "Export it as MIDI from the program that made it, and drop that.";

constexpr Kind kKinds[] = {
    {"wav mp3 flac ogg oga opus m4a aac aif aiff aifc wma caf au", "an audio file", kInsteadOfSound},
    {"mp4 mov mkv webm avi m4v wmv", "an audio or video file", kInsteadOfSound},
    {"musicxml mxl", "a MusicXML score", kExportMidi},
    {"mscz mscx sib mus musx dorico ly krn mei abc gp gp5 capx", "a notated score", kExportMidi},
    {"als flp cpr rpp logicx ptx", "a sequencer project", kExportMidi},
    {"midi2", "a MIDI 2.0 clip", "Export it as a Standard MIDI File, and drop that."},
    {"sv", "a Sonic Visualiser session",
     "Export its beats with File > Export Annotation Layer, and drop that."},
    {"aup aup3", "an Audacity project", "Export its labels, and drop those."},
    {"xls xlsb ods numbers", "a spreadsheet in a format that is not read", "Save it as xlsx or CSV."},
    {"gz tgz tar bz2 xz 7z rar zst", "an archive other than zip", "Unpack it and drop the folder."},
    {"mat npy npz pkl pickle rds rdata h5 parquet", "a binary data file", "Save its beat times as CSV."},
    {"pdf", "a PDF document"},
    {"doc docx odt rtf pptx pages md rst tex bib cff", "a document"},
    {"html htm", "a web page"},
    {"png jpg jpeg gif svg tif tiff bmp webp eps", "an image"},
    {"py ipynb m r js sh cpp yml yaml toml", "a program or its settings"},
};

struct Signature {
  std::size_t offset;
  std::string_view bytes;
  std::string_view extension;
};

constexpr Signature kSignatures[] = {
    {8, "WAVE", "wav"},      {8, "AIFF", "aif"},       {8, "AIFC", "aif"},     {0, "ID3\2", "mp3"},
    {0, "ID3\3", "mp3"},     {0, "ID3\4", "mp3"},      {0, "\xFF\xFB", "mp3"}, {0, "\xFF\xF3", "mp3"},
    {0, "fLaC", "flac"},     {0, "OggS", "ogg"},       {4, "ftyp", "mp4"},     {0, "\x1A\x45\xDF\xA3", "mkv"},
    {0, "%PDF-", "pdf"},     {0, "\x89PNG", "png"},    {0, "GIF8", "gif"},     {0, "\xFF\xD8\xFF", "jpg"},
    {0, "\x1F\x8B", "gz"},   {0, "BZh9", "bz2"},       {0, "Rar!", "rar"},     {0, "7z\xBC\xAF", "7z"},
    {257, "ustar", "tar"},   {0, "SMF2CLIP", "midi2"}, {0, "{\\rtf", "rtf"},   {0, "\xD0\xCF\x11\xE0", "xls"},
    {0, "\x93NUMPY", "npy"}, {0, "MATLAB 5", "mat"},   {0, "**kern", "krn"},   {0, "!!!COM", "krn"},
};

std::optional<std::string> message_for(std::string_view extension) {
  for (const Kind& kind : kKinds)
    if (is_among(extension, kind.extensions))
      return "Is " + std::string(kind.what) + ". " + std::string(kind.remedy);
  return std::nullopt;
}

}  // namespace

std::optional<std::string> foreign_by_name(std::string_view path) {
  const std::string extension = extension_of(path);
  const bool notice =
      is_among(lower_case(stem_of(path)), "readme license licence copying changelog citation authors");
  return message_for(notice && (extension.empty() || extension == "txt") ? "md" : extension);
}

std::optional<std::string> foreign_by_content(std::string_view bytes) {
  for (const Signature& signature : kSignatures)
    if (bytes.substr(std::min(signature.offset, bytes.size())).starts_with(signature.bytes))
      return message_for(signature.extension);
  const std::string start = lower_case(bytes.substr(0, 1024));
  if (start.contains("<score-partwise") || start.contains("<score-timewise")) return message_for("musicxml");
  if (start.contains("<mei") || start.contains("<musescore")) return message_for("mei");
  if (start.contains("<html") || start.contains("<!doctype html")) return message_for("html");
  if (start.starts_with("version https://git-lfs"))
    return "Is a Git LFS pointer, not the file itself. Run \"git lfs pull\" and drop it again.";
  return std::nullopt;
}

bool is_litter(std::string_view path) {
  const std::string name = lower_case(file_name_of(path));
  if (name.starts_with('.') || name.starts_with("~$") || name.ends_with('~')) return true;
  if (is_among(name, "thumbs.db ehthumbs.db desktop.ini icon\r")) return true;
  const std::string folders = '/' + lower_case(folder_of(path));
  constexpr std::string_view kFolders[] = {"/__macosx/",           "/.git/",           "/.svn/",
                                           "/.ipynb_checkpoints/", "/.trashes/",       "/.fseventsd/",
                                           "/$recycle.bin/",       "/.spotlight-v100/"};
  return std::ranges::any_of(kFolders, [&](std::string_view folder) { return folders.contains(folder); });
}

}  // namespace agogic
