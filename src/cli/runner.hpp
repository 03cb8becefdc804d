// Runs the pipeline's jobs on threads, as the page runs them on workers.
#pragma once

#include <functional>

#include "core/pipeline/board.hpp"

namespace agogic {

/// Repeats `pass` until it waits for nothing.
void run_to_completion(Board& board, unsigned threads, const std::function<void()>& pass);

}  // namespace agogic
