#include "core/learned/network.hpp"

namespace agogic::learned {

std::span<const unsigned char> built_in_weights() {
#pragma clang diagnostic ignored "-Wc23-extensions"
  static constexpr unsigned char kBytes[] = {
#embed "weights.bin"
  };
  return kBytes;
}

}  // namespace agogic::learned
