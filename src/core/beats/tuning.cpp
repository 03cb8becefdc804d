#include "core/beats/tuning.hpp"
namespace agogic { const Tuning& shipped_tuning() { static const Tuning t; return t; } }
