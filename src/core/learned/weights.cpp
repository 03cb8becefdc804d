#include "core/learned/network.hpp"

namespace agogic::learned {

std::span<const unsigned char> built_in_weights() {
#pragma clang diagnostic ignored "-Wc23-extensions"
#pragma clang diagnostic ignored "-Wc++11-narrowing"  // Clang 19 takes some embedded bytes as signed.
  static constexpr unsigned char kBytes[] = {
#embed "weights.bin"
  };
  return kBytes;
}

}  // namespace agogic::learned
