#include "app/browser.hpp"

#include <emscripten/val.h>

#include "worker/js_bytes.hpp"

namespace agogic::app::browser {
namespace {

using emscripten::val;

val host;

val js_file(const File& file) {
  val object = val::object();
  object.set("path", file.path);
  object.set("bytes", js_bytes(file.bytes));
  return object;
}

val js_numbers(const std::vector<double>& numbers) {
  return val(emscripten::typed_memory_view(numbers.size(), numbers.data())).call<val>("slice");
}

}  // namespace

void connect(val object) { host = std::move(object); }

std::size_t job_slots() { return host.call<std::size_t>("jobSlots"); }
void submit_job(const Request& request) {
  host.call<void>("submitJob", std::to_string(request.key), js_bytes(request.job));
}
void cancel_jobs() { host.call<void>("cancelJobs"); }

void download(const File& file) { host.call<void>("download", js_file(file)); }
void download_as_png(const File& svg) { host.call<void>("downloadAsPng", js_file(svg)); }

void download_bundle(const std::string& name, const std::vector<File>& files) {
  const val list = val::array();
  for (const File& file : files) list.call<void>("push", js_file(file));
  host.call<void>("downloadBundle", name, list);
}

void copy_text(const std::string& text) { host.call<void>("copyText", text); }

void copy_link(const std::string& view, const std::string& settings,
               const std::vector<std::string>& addresses) {
  host.call<void>("copyLink", view, settings, val::array(addresses));
}

Glyph glyph(unsigned code_point, int side) {
  const val drawn = host.call<val>("glyph", code_point, side);
  return {drawn["advance"].as<int>(), drawn["opacities"].as<std::string>()};
}

void show_mirror(const std::string& json) { host.call<void>("showMirror", json); }
void focus(const std::string& id) { host.call<void>("focus", id); }
void set_look(bool dark, float text_scale) { host.call<void>("setLook", dark, text_scale); }
void open(const std::string& what) { host.call<void>("open", what); }

void play(const Sound& sound) {
  val object = val::object();
  object.set("notes", js_numbers(sound.notes));
  object.set("clicks", js_numbers(sound.clicks));
  object.set("from", sound.from_seconds);
  object.set("to", sound.to_seconds);
  object.set("start", sound.start_seconds);
  object.set("speed", sound.speed);
  object.set("loop", sound.loop);
  host.call<void>("play", object);
}

void stop() { host.call<void>("stop"); }
double playhead() { return host.call<double>("playhead"); }

void store(const std::string& manifest, const std::vector<std::string>& input_keys,
           const std::string& title) {
  host.call<void>("store", manifest, val::array(input_keys), title);
}

void store_separately() { host.call<void>("storeSeparately"); }

}  // namespace agogic::app::browser
