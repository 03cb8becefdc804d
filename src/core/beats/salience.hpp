// How strongly an event asks to be a beat.
#pragma once

#include <array>
#include <string_view>

#include "core/beats/events.hpp"

namespace agogic {

/// With v the summed velocity, p the lowest pitch clamped to 48-72 and d the longest length in seconds:
enum class Salience {
  kFitted,                       ///< A logistic regression on how the event stands out from its neighbours.
  kFittedWithoutLength,          ///< The same from the event's past alone, and without note lengths.
  kAdditive,                     ///< v + 300 d + 4 (72 - p)
  kAdditiveWithoutLength,        ///< v + 4 (72 - p)
  kMultiplicative,               ///< ln(v) d (84 - p)
  kMultiplicativeWithoutLength,  ///< ln(v) (84 - p)
};
inline constexpr std::array kSaliences{Salience::kFitted,         Salience::kFittedWithoutLength,
                                       Salience::kAdditive,       Salience::kAdditiveWithoutLength,
                                       Salience::kMultiplicative, Salience::kMultiplicativeWithoutLength};

/// "fitted", "fitted-without-length", "additive", ...
std::string_view name_of(Salience salience);

/// The salience of Dixon and Cambouropoulos (2000). `function` is not one of the fitted ones.
double published_salience(const Event& event, Salience function);

}  // namespace agogic
