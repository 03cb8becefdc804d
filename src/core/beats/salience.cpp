#include "core/beats/salience.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

namespace agogic {

std::string_view name_of(Salience salience) {
  constexpr std::array<std::string_view, kSaliences.size()> kNames{
      "fitted",         "fitted-without-length",        "additive", "additive-without-length",
      "multiplicative", "multiplicative-without-length"};
  return kNames[std::to_underlying(salience)];
}

double published_salience(const Event& event, Salience function) {
  assert(function != Salience::kFitted && function != Salience::kFittedWithoutLength);
  const double pitch = std::clamp<int>(event.lowest_pitch, 48, 72);
  if (function == Salience::kAdditive || function == Salience::kAdditiveWithoutLength) {
    const double length = function == Salience::kAdditive ? event.length_seconds : 0;
    return event.summed_velocity + 300 * length + 4 * (72 - pitch);
  }
  const double length = function == Salience::kMultiplicative ? event.length_seconds : 1;
  return std::log(std::max(event.summed_velocity, 1)) * length * (84 - pitch);
}

}  // namespace agogic
