// Recognises the files that are not for Agogic, to say what they are and what to drop instead.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/error.hpp"

namespace agogic {

/// An intact file, but of a kind that Agogic has no use for.
class ForeignFile : public InputError {
 public:
  using InputError::InputError;
};

inline constexpr std::string_view kWhatToDrop = "Drop MIDI files or lists of beat times.";

/// A message, if the name shows the file to be foreign.
std::optional<std::string> foreign_by_name(std::string_view path);

/// A message, if the first bytes do.
std::optional<std::string> foreign_by_content(std::string_view bytes);

}  // namespace agogic
