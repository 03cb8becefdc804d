#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace agogic {

/// The same in every build, unlike std::hash, and 64 bits wide in WASM too.
std::uint64_t hash_bytes(std::string_view bytes);

/// Sixteen hexadecimal digits.
std::string to_hex(std::uint64_t value);

}  // namespace agogic
