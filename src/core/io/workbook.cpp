// The cells of an xlsx workbook (ECMA-376, SpreadsheetML). A formula gives the value that was saved with it.
#include <map>

#include "core/io/structured.hpp"
#include "core/io/text.hpp"
#include "core/io/xml.hpp"

namespace agogic::io {
namespace {

constexpr std::string_view kWorkbookPath = "xl/workbook.xml";
constexpr std::size_t kLongestText = 300;  // Each of many cells may point to the same long string.

/// Some programs write "x:row" for "row".
bool is_named(std::string_view name, std::string_view local) {
  return name.substr(name.find(':') + 1) == local;
}

std::vector<pugi::xml_node> children(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> nodes;
  for (const pugi::xml_node node : parent.children())
    if (is_named(node.name(), name)) nodes.push_back(node);
  return nodes;
}

pugi::xml_node child(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node node) { return is_named(node.name(), name); });
}

/// A string is plain, or a row of differently formatted runs.
Cell string_cell(pugi::xml_node item) {
  std::string text = child(item, "t").child_value();
  for (const pugi::xml_node run : children(item, "r")) text += child(run, "t").child_value();
  return make_cell(shortened(text, kLongestText));
}

/// "C7" gives 2.
std::size_t column_of(std::string_view reference) {
  std::size_t column = 0;
  for (const char letter : reference.substr(0, 3))
    if (letter >= 'A' && letter <= 'Z') column = column * 26 + (letter - 'A' + 1);
  return column - 1;
}

class Workbook {
 public:
  Workbook(ZipReader& archive, UnzipBudget& budget) : archive_(archive), budget_(budget) {
    for (const ZipEntry& entry : archive.entries()) parts_[entry.path] = &entry;
  }

  std::vector<Sheet> read_sheets() {
    std::map<std::string, std::string> targets;
    const pugi::xml_document relations = part("xl/_rels/workbook.xml.rels");
    for (const pugi::xml_node relation : relations.document_element().children()) {
      const std::string target = relation.attribute("Target").value();
      const std::string path = target.starts_with('/') ? target.substr(1) : "xl/" + target;
      targets[relation.attribute("Id").value()] = path;
      if (std::string_view(relation.attribute("Type").value()).ends_with("/sharedStrings"))
        read_strings(path);
    }
    std::vector<Sheet> sheets;
    const pugi::xml_document workbook = part(std::string(kWorkbookPath));
    for (const pugi::xml_node entry : children(child(workbook.document_element(), "sheets"), "sheet")) {
      if (is_among(entry.attribute("state").value(), "hidden veryHidden")) continue;
      const auto id = entry.find_attribute(
          [](pugi::xml_attribute attribute) { return is_named(attribute.name(), "id"); });
      Sheet sheet{decode_text(entry.attribute("name").value()), "Row", read_rows(targets[id.value()])};
      if (!sheet.rows.empty()) sheets.push_back(std::move(sheet));
    }
    return sheets;
  }

 private:
  /// A part is read once, however often the workbook points to it.
  pugi::xml_document part(const std::string& path) {
    const auto found = parts_.extract(path);
    if (found.empty()) throw InputError("Is a damaged workbook. Save it again, or as CSV.");
    const ZipEntry& entry = *found.mapped();
    limits::check_count(std::min<std::uint64_t>(entry.bytes, SIZE_MAX), 2 * limits::kFileBytes,
                        "bytes in one sheet");
    budget_.spend(entry.bytes);
    return parse_xml(decode_text(archive_.unpack(entry)));
  }

  void read_strings(const std::string& path) {
    const pugi::xml_document strings = part(path);
    for (const pugi::xml_node item : children(strings.document_element(), "si"))
      strings_.push_back(string_cell(item));
  }

  Cell read_cell(pugi::xml_node node) const {
    const std::string_view type = node.attribute("t").value();
    const pugi::xml_node value = child(node, "v");
    if (type == "inlineStr") return string_cell(child(node, "is"));
    if (type == "s")
      return value && value.text().as_uint() < strings_.size() ? strings_[value.text().as_uint()] : Cell{};
    const Cell cell = make_cell(shortened(value.child_value(), kLongestText));
    // Excel saves the label 1.1 as 1.1000000000000001.
    return cell.is_number() && type != "str" ? make_cell(cell.number) : cell;
  }

  std::vector<Row> read_rows(const std::string& path) {
    const pugi::xml_document sheet = part(path);
    std::vector<Row> rows;
    int line = 0;
    for (const pugi::xml_node node : children(child(sheet.document_element(), "sheetData"), "row")) {
      line = std::clamp(node.attribute("r").as_int(line + 1), 0, 1 << 30);
      Row row{line};
      std::size_t next_column = 0;
      for (const pugi::xml_node cell_node : children(node, "c")) {
        const std::size_t stated = column_of(cell_node.attribute("r").value());
        const std::size_t column = stated == SIZE_MAX ? next_column : std::max(stated, next_column);
        next_column = column + 1;
        Cell cell = read_cell(cell_node);
        if (cell.empty()) continue;
        limits::check_count(cell_count_ += column + 1 - row.cells.size(), limits::kTableCells, "cells");
        row.cells.resize(column);
        row.cells.push_back(std::move(cell));
      }
      if (!row.cells.empty() && !row[0].text.starts_with("# ")) rows.push_back(std::move(row));
    }
    return rows;
  }

  ZipReader& archive_;
  UnzipBudget& budget_;
  std::map<std::string, const ZipEntry*> parts_;
  std::vector<Cell> strings_;
  std::size_t cell_count_ = 0;
};

}  // namespace

bool is_workbook(const ZipReader& archive) {
  return std::ranges::find(archive.entries(), kWorkbookPath, &ZipEntry::path) != archive.entries().end();
}

std::vector<Sheet> read_workbook(ZipReader& archive, UnzipBudget& budget) {
  std::vector<Sheet> sheets = Workbook(archive, budget).read_sheets();
  if (sheets.empty()) throw InputError("Is an empty workbook.");
  return sheets;
}

}  // namespace agogic::io
