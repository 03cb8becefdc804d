// Every call that the app makes to the browser. `Host` in web/types.d.ts is the other side.
#pragma once

#include <string>
#include <vector>

#include "core/base/file.hpp"
#include "core/pipeline/outcome.hpp"

namespace emscripten {
class val;
}

namespace agogic::app::browser {

void connect(emscripten::val host);

/// How many jobs may be out at once.
std::size_t job_slots();
void submit_job(const Request& request);
void cancel_jobs();

void download(const File& file);
void download_as_png(const File& svg);
/// A zip of the files, with a PNG beside each SVG.
void download_bundle(const std::string& name, const std::vector<File>& files);
void copy_text(const std::string& text);
void copy_link(const std::string& view, const std::string& settings,
               const std::vector<std::string>& addresses);

struct Glyph {
  int advance = 0;
  std::string opacities;  ///< Row by row.
};

/// A letter from the system's fonts, for a line of `side` pixels, in a square of that size.
Glyph glyph(unsigned code_point, int side);

void show_mirror(const std::string& json);
void focus(const std::string& id);
void set_look(bool dark, float text_scale);

/// One of the pickers and dialogs: "files", "folder", "about", "data-sets" or "earlier-work".
void open(const std::string& what);

struct Sound {
  std::vector<double> notes;   ///< Onset, sounding length, pitch and velocity of each.
  std::vector<double> clicks;  ///< The time of each, and 1 on a downbeat.
  double from_seconds = 0, to_seconds = 0, start_seconds = 0;
  double speed = 1;
  bool loop = false;
};

void play(const Sound& sound);
void stop();
/// The time now heard; kMissing when nothing plays.
double playhead();

/// Keeps the work. The browser asks for the inputs that it lacks by their keys.
void store(const std::string& manifest, const std::vector<std::string>& input_keys, const std::string& title);
/// What is stored so far stays as earlier work.
void store_separately();

}  // namespace agogic::app::browser
