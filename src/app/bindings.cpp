// Every call that the browser makes to the app. `App` in web/types.d.ts is the other side.
#include <algorithm>
#include <cfloat>

#include <emscripten/bind.h>

#include "app/browser.hpp"
#include "app/ui/mirror.hpp"
#include "app/views/views.hpp"
#include "app/window.hpp"
#include "core/base/error.hpp"
#include "core/io/zip.hpp"
#include "core/pipeline/board.hpp"
#include "core/project/project_file.hpp"
#include "worker/js_bytes.hpp"

namespace agogic::app {
namespace {

using emscripten::val;

Session session;
std::vector<Input> incoming;
StoredInputs stored_inputs;

void start(val host, std::string regular_font, std::string bold_font, bool dark, float text_scale) {
  browser::connect(std::move(host));
  ui::set_typefaces(std::move(regular_font), std::move(bold_font));
  session.viewing.dark = dark;
  session.viewing.text_scale = std::clamp(text_scale, 1.0F, 2.0F);
  window::open();
}

bool frame(float width, float height, float pixel_ratio) {
  const Viewing& viewing = session.viewing;
  const auto demands = [&] {
    return key_of(session.history.revision(), viewing.view, viewing.performance_id, viewing.underlay,
                  session.stopped(), session.has_errands());
  };
  const ResultKey before = demands();
  mirror::begin_frame();
  window::frame(width, height, {viewing.dark, viewing.text_scale, pixel_ratio}, [] { draw_page(session); });
  const auto items = mirror::end_frame();
  if (items) browser::show_mirror(*items);
  // Sizes and scroll bars follow from the frame before. While jobs run, more frames come anyway.
  const bool settling = items && (session.workload().waiting == 0 || session.stopped());
  const bool changed = demands() != before;
  if (changed) session.advance();
  session.listening.follow(session.results, viewing);
  return changed || settling || session.listening.playing() || mirror::has_actions() || window::has_input();
}

bool advance() {
  session.advance();
  return session.workload().waiting > 0 || session.files_to_load > 0;
}

void pointer_moved(float x, float y, bool touch) {
  ImGui::GetIO().AddMouseSourceEvent(touch ? ImGuiMouseSource_TouchScreen : ImGuiMouseSource_Mouse);
  ImGui::GetIO().AddMousePosEvent(x, y);
}

void pointer_pressed(bool down, bool shift) {
  ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, shift);
  ImGui::GetIO().AddMouseButtonEvent(0, down);
}

void pointer_left() { ImGui::GetIO().AddMousePosEvent(-FLT_MAX, -FLT_MAX); }

void wheel(float across, float down) {
  ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift,
                             false);  // The browser has already turned Shift's wheel sideways.
  ImGui::GetIO().AddMouseWheelEvent(-across, -down);
}

bool wants_file(const std::string& path, double size) {
  return !is_litter(path) && !refusal_unread(path, size);
}

void add_file(std::string path, std::string bytes, double size, std::string address) {
  incoming.push_back(make_input({std::move(path), std::move(bytes)}, size, std::move(address)));
}

void finish_adding() {
  std::vector<Input> inputs = std::exchange(incoming, {});
  if (!std::exchange(session.loading_cancelled, false)) session.add(std::move(inputs));
}

bool set_loading(std::size_t done, std::size_t total) {
  session.files_loaded = done;
  session.files_to_load = total;
  return session.loading_cancelled;
}

void add_stored_input(const std::string& key, std::string bytes) {
  stored_inputs[key] = std::make_shared<const std::string>(std::move(bytes));
}

std::string restore(const std::string& manifest) {
  try {
    session.restore(read_manifest(manifest, std::exchange(stored_inputs, {})));
    return "";
  } catch (const InputError& error) {
    return error.what();
  }
}

val input_bytes(const std::string& key) {
  const std::vector<Input>& inputs = session.project().inputs;
  const auto input = std::ranges::find(inputs, key, &Input::key);
  return input == inputs.end() ? val::undefined() : js_bytes(*input->bytes);
}

val zip_of(const val& list) {
  std::vector<File> files;
  for (const val& file : emscripten::vecFromJSArray<val>(list))
    files.push_back({file["path"].as<std::string>(), file["bytes"].as<std::string>()});
  return js_bytes(write_zip(files));
}

void job_done(const std::string& key, std::string response) {
  session.board().finished(std::stoull(key), std::move(response));
  ++session.jobs_finished;
}

}  // namespace

EMSCRIPTEN_BINDINGS(app) {
  using emscripten::function;
  function("start", start);
  function("frame", frame);
  function("advance", advance);
  function("restoreGraphics", window::restore_graphics);
  function("cursor", window::cursor);
  function("pointerMoved", pointer_moved);
  function("pointerPressed", pointer_pressed);
  function("pointerLeft", pointer_left);
  function("wheel", wheel);
  function("act", mirror::act);
  function("focused", mirror::focus);
  function("wantsFile", wants_file);
  function("addFile", add_file);
  function("finishAdding", finish_adding);
  function("setLoading", set_loading);
  function("addStoredInput", add_stored_input);
  function("restore", restore);
  function("inputBytes", input_bytes);
  function(
      "applyLink",
      +[](const std::string& view, const std::string& settings) { apply_link(session, view, settings); });
  function("writeZip", zip_of);
  function("notify", +[](const std::string& message) { session.notify(message); });
  function("setStorageFault", +[](const std::string& message) { session.storage_fault = message; });
  function(
      "jobProgressed",
      +[](const std::string& key, double share) { session.board().progressed(std::stoull(key), share); });
  function("jobDone", job_done);
  function(
      "jobFailed", +[](const std::string& key, const std::string& message) {
        session.board().failed(std::stoull(key), message);
      });
}

}  // namespace agogic::app
