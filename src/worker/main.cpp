// The Web Worker's module: runs one job at a time.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "core/pipeline/jobs.hpp"
#include "worker/js_bytes.hpp"

namespace {

emscripten::val run(const std::string& request, emscripten::val progress) {
  return agogic::js_bytes(agogic::run_job(request, [&](double share) { progress(share); }));
}

}  // namespace

EMSCRIPTEN_BINDINGS(worker) { emscripten::function("runJob", run); }
