#pragma once

#include <cstdint>
#include <string_view>

#include <emscripten/val.h>

namespace agogic {

/// A Uint8Array with its own copy of the bytes. Embind would take a std::string for text.
inline emscripten::val js_bytes(std::string_view bytes) {
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  return emscripten::val(emscripten::typed_memory_view(bytes.size(), data)).call<emscripten::val>("slice");
}

}  // namespace agogic
