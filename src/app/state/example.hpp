// The built-in example: simulated performances, added to the project as the files that a user would drop.
#pragma once

#include "app/state/session.hpp"

namespace agogic::app {

/// Adds the example with `viewing.example`'s options, in place of any that is there, and selects it.
void load_example(Session& session);

}  // namespace agogic::app
