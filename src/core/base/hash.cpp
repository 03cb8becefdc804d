#include "core/base/hash.hpp"

#include <algorithm>
#include <cstring>

#include "core/base/random.hpp"

namespace agogic {

std::uint64_t hash_bytes(std::string_view bytes) {
  std::uint64_t hash = Random(bytes.size()).next();
  for (std::size_t at = 0; at < bytes.size(); at += sizeof hash) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data() + at, std::min(sizeof word, bytes.size() - at));
    hash = Random(hash ^ word).next();
  }
  return hash;
}

std::string to_hex(std::uint64_t value) {
  std::string digits(16, '0');
  for (auto digit = digits.rbegin(); value != 0; ++digit, value >>= 4)
    *digit = "0123456789abcdef"[value & 15];
  return digits;
}

}  // namespace agogic
