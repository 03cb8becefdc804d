#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace agogic {

using ResultKey = std::uint64_t;

/// A result, or why there is none, or neither while it is awaited.
template <typename T>
struct Outcome {
  std::shared_ptr<const T> value;
  std::string error;
  ResultKey key = 0;  ///< A hash of what it is computed from.

  [[nodiscard]] bool pending() const { return !value && error.empty(); }
  explicit operator bool() const { return value != nullptr; }
  const T& operator*() const { return *value; }
  const T* operator->() const { return value.get(); }
};

/// A job for `run_job`.
struct Request {
  ResultKey key = 0;
  std::string job;
};

struct Workload {
  int waiting = 0;       ///< Jobs known to be needed and not finished.
  double under_way = 0;  ///< The summed progress of those that are running.
  std::string activity;  ///< What the first of them does.
};

}  // namespace agogic
