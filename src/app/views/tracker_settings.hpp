#pragma once

#include "app/views/shared.hpp"

namespace agogic::app {

/// The protocol, the agents' preset, the salience and Kalman's form, for a Row.
void tracker_settings(Session& session);

}  // namespace agogic::app
