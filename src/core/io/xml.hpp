#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include <pugixml.hpp>

#include "core/base/error.hpp"
#include "core/io/limits.hpp"

namespace agogic::io {

/// Parses UTF-8. No entity that the file defines is expanded, and nothing that it points to is opened.
inline pugi::xml_document parse_xml(std::string_view text) {
  limits::check_count(std::ranges::count(text, '<'), 2 * limits::kTableCells, "tags");
  pugi::xml_document document;
  const auto result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (result) return document;
  const auto line = 1 + std::ranges::count(text.substr(0, result.offset), '\n');
  throw InputError("Line " + std::to_string(line) + ": the XML is damaged or cut short. Save it again.");
}

}  // namespace agogic::io
