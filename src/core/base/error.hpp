#pragma once

#include <stdexcept>

namespace agogic {

/// Input that cannot be used. The message is for the user: it gives the cause and, where there is one,
/// the remedy. Whoever catches it adds the file's name. A broken invariant is an assertion instead.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace agogic
