// JAMS: JSON Annotated Music Specification (Humphrey et al. 2014).
#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/io/foreign.hpp"
#include "core/io/limits.hpp"
#include "core/io/structured.hpp"
#include "core/io/text.hpp"

namespace agogic::io {
namespace {

using Json = nlohmann::json;

/// Null where there is no such member.
const Json& member(const Json& object, const char* key) {
  static const Json kNull;
  const auto found = object.find(key);
  return found == object.end() ? kNull : *found;
}

Cell cell_of(const Json& value) {
  if (value.is_number()) return make_cell(value.get<double>());
  return value.is_string() ? make_cell(value.get_ref<const std::string&>()) : Cell{};
}

/// Bounds what the parser will build. Its own callback could, but takes quadratic time over a long array.
void check_size(std::string_view text) {
  int depth = 0;
  std::size_t values = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') in_string = !in_string;
    if (in_string) {
      i += text[i] == '\\';
      continue;
    }
    depth += (text[i] == '[' || text[i] == '{') - (text[i] == ']' || text[i] == '}');
    values += text[i] == ',' || text[i] == '[' || text[i] == '{';
    if (depth > limits::kJsonNesting)
      throw InputError("Is nested deeper than the limit of " + std::to_string(limits::kJsonNesting) +
                       " levels.");
  }
  limits::check_count(values, limits::kTableCells, "values");
}

Json parse(std::string_view text) {
  check_size(text);
  try {
    return Json::parse(text, nullptr, true, true);
  } catch (const Json::parse_error& error) {
    const auto line = 1 + std::ranges::count(text.substr(0, error.byte), '\n');
    throw InputError("Line " + std::to_string(line) + ": the JSON is damaged or cut short. Save it again.");
  } catch (const Json::exception&) {
    throw InputError("Holds a number too large for JSON.");
  }
}

/// The observations are a list of objects, or an object of lists.
Sheet sheet_of(const Json& annotation) {
  Sheet sheet{cell_of(member(member(member(annotation, "annotation_metadata"), "annotator"), "name")).text,
              "Observation"};
  sheet.rows.push_back({0, {make_cell("time (s)"), make_cell("beat")}});
  const auto add = [&](const Json& time, const Json& value) {
    const int number = static_cast<int>(sheet.rows.size());
    if (!cell_of(time).is_number())
      throw InputError("Observation " + std::to_string(number) + " has no time.");
    sheet.rows.push_back(
        {number, {cell_of(time), cell_of(value.is_object() ? member(value, "position") : value)}});
  };
  const Json& data = member(annotation, "data");
  const Json& times = member(data, "time");
  const Json& values = member(data, "value");
  if (data.is_array())
    for (const Json& observation : data) add(member(observation, "time"), member(observation, "value"));
  for (std::size_t i = 0; times.is_array() && i < times.size(); ++i)
    add(times[i], values.is_array() && i < values.size() ? values[i] : member(data, ""));
  // The specification leaves the observations unordered.
  std::stable_sort(sheet.rows.begin() + 1, sheet.rows.end(),
                   [](const Row& a, const Row& b) { return a[0].number < b[0].number; });
  return sheet;
}

}  // namespace

std::vector<Sheet> read_jams(std::string_view text) {
  const Json root = parse(text);
  const Json& annotations = member(root, "annotations");
  if (!annotations.is_array()) throw ForeignFile("Is JSON, but not JAMS. " + std::string(kWhatToDrop));
  std::vector<Sheet> sheets;
  for (const Json& annotation : annotations)
    if (is_among(lower_case(cell_of(member(annotation, "namespace")).text), "beat beat_position"))
      sheets.push_back(sheet_of(annotation));
  if (sheets.empty())
    throw InputError("Is JAMS, but has no annotation in the namespace \"beat\" or \"beat_position\".");
  return sheets;
}

}  // namespace agogic::io
