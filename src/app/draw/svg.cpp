#include <algorithm>
#include <cstdio>

#include <pugixml.hpp>

#include "app/draw/figure.hpp"
#include "core/report/table.hpp"

namespace agogic::app {
namespace {

constexpr float kLineHeight = 17;
constexpr float kFontSize = 13;  // IBM Plex Sans sets lines at 1.3 times its size.

std::string pixels(float value) { return fixed(value, 2, "0"); }

std::string point_list(std::span<const Point> points) {
  std::string list;
  for (const Point& point : points) list += pixels(point.x) + "," + pixels(point.y) + " ";
  return list;
}

/// XML cannot hold control characters, even escaped.
std::string printable(std::string_view text) {
  std::string kept(text);
  std::erase_if(kept, [](unsigned char letter) { return letter < ' '; });
  return kept;
}

class SvgCanvas final : public Canvas, pugi::xml_writer {
 public:
  SvgCanvas(const Figure& figure, const TextMeasure& measure)
      : Canvas(light_theme(), kLineHeight), measure_(measure), parent_(document_) {
    const std::string width = pixels(figure.print_size.x);
    const std::string height = pixels(figure.print_size.y);
    parent_ = add("svg", {{"xmlns", "http://www.w3.org/2000/svg"},
                          {"width", width},
                          {"height", height},
                          {"viewBox", "0 0 " + width + " " + height},
                          {"font-family", "'IBM Plex Sans', Helvetica, Arial, sans-serif"},
                          {"font-size", pixels(kFontSize)},
                          {"stroke-linejoin", "round"}});
    add("title", {}).text() = printable(figure.title).c_str();
    add("desc", {}).text() = printable(figure.explanation).c_str();
  }

  std::string finish() {
    document_.save(*this, "");
    return std::move(output_);
  }

  void fill(Box box, Colour colour) override { paint(rectangle(box), "fill", colour); }

  void polyline(std::span<const Point> points, Colour colour, float width) override {
    paint(
        add("polyline", {{"points", point_list(points)}, {"fill", "none"}, {"stroke-width", pixels(width)}}),
        "stroke", colour);
  }

  void band(std::span<const Point> upper, std::span<const Point> lower, Colour colour) override {
    const std::vector<Point> back(lower.rbegin(), lower.rend());
    paint(add("polygon", {{"points", point_list(upper) + point_list(back)}}), "fill", colour);
  }

  void dot(Point centre, float radius, Colour colour) override {
    paint(add("circle", {{"cx", pixels(centre.x)}, {"cy", pixels(centre.y)}, {"r", pixels(radius)}}), "fill",
          colour);
  }

  void text(Point at, std::string_view text, TextStyle style) override {
    if (text.empty()) return;
    static constexpr const char* kAnchors[] = {"start", "middle", "end"};
    auto node = add("text", {{"x", pixels(at.x)},
                             {"y", pixels(at.y + 0.36F * kFontSize)},
                             {"text-anchor", kAnchors[static_cast<int>(style.align)]}});
    if (style.vertical)
      node.append_attribute("transform") = ("rotate(-90 " + pixels(at.x) + " " + pixels(at.y) + ")").c_str();
    paint(node, "fill", style.colour);
    node.text() = printable(text).c_str();
  }

  [[nodiscard]] float text_width(std::string_view text) const override { return measure_(text) * em; }

  void notes(const std::shared_ptr<const Sequence>& sequence, const Frame& frame, Colour colour) override {
    for (const Note& note : sequence->notes) {
      const double end = note.onset_seconds + note.length_seconds;
      if (end < frame.x.from || note.onset_seconds > frame.x.to) continue;
      const float left = frame.x_pixel(note.onset_seconds);
      fill({left, frame.y_pixel(note.pitch + 0.5), std::max(frame.x_pixel(end), left + kNarrowestNote),
            frame.y_pixel(note.pitch - 0.5)},
           colour.faded(opacity_of(note)));
    }
  }

  void push_clip(Box box) override {
    const std::string id = "clip" + std::to_string(++clips_);
    add("clipPath", {{"id", id}}).append_move(rectangle(box));
    parent_ = add("g", {{"clip-path", "url(#" + id + ")"}});
  }

  void pop_clip() override { parent_ = parent_.parent(); }

 private:
  void write(const void* data, std::size_t size) override {
    output_.append(static_cast<const char*>(data), size);
  }

  pugi::xml_node add(const char* name,
                     std::initializer_list<std::pair<const char*, std::string>> attributes) {
    auto node = parent_.append_child(name);
    for (const auto& [key, value] : attributes) node.append_attribute(key) = value.c_str();
    return node;
  }

  pugi::xml_node rectangle(Box box) {
    return add("rect", {{"x", pixels(box.left)},
                        {"y", pixels(box.top)},
                        {"width", pixels(std::max(box.width(), 0.0F))},
                        {"height", pixels(std::max(box.height(), 0.0F))}});
  }

  static void paint(pugi::xml_node node, const std::string& property, Colour colour) {
    char hex[10];
    std::snprintf(hex, sizeof hex, "#%06x", colour.rgb);
    node.append_attribute(property.c_str()) = hex;
    if (colour.alpha < 1)
      node.append_attribute((property + "-opacity").c_str()) = fixed(colour.alpha, 2).c_str();
  }

  const TextMeasure& measure_;
  pugi::xml_document document_;
  pugi::xml_node parent_;
  std::string output_;
  int clips_ = 0;
};

}  // namespace

std::string to_svg(const Figure& figure, const TextMeasure& measure) {
  constexpr float kMargin = 10;
  SvgCanvas canvas(figure, measure);
  const auto [width, height] = figure.print_size;
  canvas.fill({0, 0, width, height}, canvas.theme.panel);
  figure.draw(canvas, {kMargin, kMargin, width - kMargin, height - kMargin});
  return canvas.finish();
}

}  // namespace agogic::app
