// What a table can hold. Each reader fills in its part of the document.
#pragma once

#include <optional>

#include "core/io/document.hpp"
#include "core/io/table.hpp"

namespace agogic::io {

/// Beat times of one performance or many, or else a problem that says why they are in doubt.
void read_beat_table(const Table& table, const std::optional<ColumnChoice>& choice, Document& document);

/// These return false, and leave the document alone, if the table is not of their kind.
bool read_metadata(const Sheet& sheet, Document& document);
bool read_performer_names(const Sheet& sheet, Document& document);
bool read_phrase_starts(const Table& table, Document& document);

}  // namespace agogic::io
