#pragma once

#include <functional>

namespace agogic {

/// Hears what share of a long computation is done, from 0 to 1.
using Progress = std::function<void(double)>;
inline void ignore_progress(double /*share*/) {}

}  // namespace agogic
