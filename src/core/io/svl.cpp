// Sonic Visualiser's layer files: models with a sample rate, and data sets of points timed in frames.
#include <map>

#include "core/io/foreign.hpp"
#include "core/io/structured.hpp"
#include "core/io/text.hpp"
#include "core/io/xml.hpp"

namespace agogic::io {
namespace {

double number_of(pugi::xml_node node, const char* attribute) {
  return parse_number(trimmed(node.attribute(attribute).value()));
}

Sheet sheet_of(pugi::xml_node dataset, pugi::xml_node model) {
  const double sample_rate = number_of(model, "sampleRate");
  const bool has_rate = sample_rate >= 1;
  Sheet sheet{decode_text(model.attribute("name").value()), "Point"};
  sheet.rows.push_back(
      {0, {make_cell(has_rate ? "time (s)" : "frame"), make_cell("label"), make_cell("value")}});
  for (const pugi::xml_node point : dataset.children("point")) {
    const int number = static_cast<int>(sheet.rows.size());
    limits::check_count(number, limits::kBeats, "points");
    double time = number_of(point, "frame") / (has_rate ? sample_rate : 1);
    if (is_missing(time)) throw InputError("Point " + std::to_string(number) + " has no frame.");
    // Agogic writes the exact time beside the frame.
    if (const double exact = number_of(point, "seconds"); std::abs(exact - time) * sample_rate < 1)
      time = exact;
    sheet.rows.push_back({number,
                          {make_cell(time), make_cell(point.attribute("label").value()),
                           make_cell(number_of(point, "value"))}});
  }
  return sheet;
}

}  // namespace

std::vector<Sheet> read_svl(std::string_view text) {
  const pugi::xml_document document = parse_xml(text);
  const pugi::xml_node data = document.child("sv").child("data");
  if (!data) throw ForeignFile("Is XML, but not a Sonic Visualiser layer. " + std::string(kWhatToDrop));
  std::map<std::string_view, pugi::xml_node> models;
  for (const pugi::xml_node model : data.children("model"))
    models[model.attribute("dataset").value()] = model;
  std::vector<Sheet> sheets;
  for (const pugi::xml_node dataset : data.children("dataset")) {
    const pugi::xml_node model = models[dataset.attribute("id").value()];
    const bool of_notes = std::string_view(model.attribute("subtype").value()).contains("note");
    if (!of_notes && dataset.child("point")) sheets.push_back(sheet_of(dataset, model));
  }
  if (sheets.empty())
    throw InputError(
        "Is a Sonic Visualiser file without time instants. Export the layer that holds the beats.");
  return sheets;
}

}  // namespace agogic::io
