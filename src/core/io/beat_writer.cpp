#include "core/io/beat_writer.hpp"

#include <algorithm>
#include <cmath>

#include "core/io/text.hpp"

namespace agogic {
namespace {

/// With a decimal point always, so that whole seconds do not pass for a count.
std::string time_text(double seconds) {
  const std::string text = decimal_text(seconds);
  return text.contains('.') ? text : text + ".000";
}

std::string position_text(const Beat& beat) { return beat.position > 0 ? std::to_string(beat.position) : ""; }

/// Sonic Visualiser's "bar.beat". An upbeat is in bar 0.
std::vector<std::string> bar_labels(const Beats& beats) {
  std::vector<std::string> labels;
  int bar = 0;
  for (const Beat& beat : beats) {
    bar += beat.position == 1;
    labels.push_back(beat.position > 0 ? std::to_string(bar) + '.' + position_text(beat) : "");
  }
  return labels;
}

std::string plain(const Beats& beats) {
  std::string text;
  for (const Beat& beat : beats)
    text += time_text(beat.seconds) + (beat.position > 0 ? "\t" : "") + position_text(beat) + '\n';
  return text;
}

std::string audacity(const Beats& beats) {
  std::string text;
  for (const Beat& beat : beats)
    text += time_text(beat.seconds) + '\t' + time_text(beat.seconds) + '\t' + position_text(beat) + '\n';
  return text;
}

std::string sonic_visualiser_csv(const Beats& beats) {
  const std::vector<std::string> labels = bar_labels(beats);
  std::string text = "TIME,LABEL\n";
  for (std::size_t i = 0; i < beats.size(); ++i) text += time_text(beats[i].seconds) + ',' + labels[i] + '\n';
  return text;
}

/// Frames count at the commonest rate of audio; `seconds` keeps what they round off.
std::string sonic_visualiser_layer(const Beats& beats) {
  const std::vector<std::string> labels = bar_labels(beats);
  std::string text = R"(<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE sonic-visualiser>
<sv>
  <data>
    <model id="1" name="Beats" sampleRate="44100" type="sparse" dimensions="1" resolution="1" dataset="0"/>
    <dataset id="0" dimensions="1">
)";
  for (std::size_t i = 0; i < beats.size(); ++i)
    text += "      <point frame=\"" + std::to_string(std::llround(beats[i].seconds * 44'100)) +
            "\" label=\"" + labels[i] + "\" seconds=\"" + time_text(beats[i].seconds) + "\"/>\n";
  return text + R"(    </dataset>
  </data>
  <display>
    <layer id="2" type="timeinstants" name="Beats" model="1"/>
  </display>
</sv>
)";
}

std::string jams(const Beats& beats) {
  std::string observations;
  double duration = 0;
  for (const Beat& beat : beats) {
    observations += std::string(observations.empty() ? "" : ",") +
                    "\n      {\"time\": " + time_text(beat.seconds) + R"(, "duration": 0.0, "value": )" +
                    (beat.position > 0 ? position_text(beat) : "null") + R"(, "confidence": )" +
                    decimal_text(std::round(beat.confidence * 1000.0) / 1000) + '}';
    duration = std::max(duration, beat.seconds);
  }
  return "{\n  \"file_metadata\": {\"duration\": " + time_text(duration) + R"(},
  "annotations": [{
    "namespace": "beat",
    "annotation_metadata": {"annotation_tools": "Agogic"},
    "data": [)" +
         observations + "\n    ]\n  }],\n  \"sandbox\": {}\n}\n";
}

}  // namespace

std::string write_beats(const Beats& beats, BeatFormat format) {
  switch (format) {
    case BeatFormat::kSonicVisualiserCsv:
      return sonic_visualiser_csv(beats);
    case BeatFormat::kSonicVisualiserLayer:
      return sonic_visualiser_layer(beats);
    case BeatFormat::kAudacity:
      return audacity(beats);
    case BeatFormat::kJams:
      return jams(beats);
    case BeatFormat::kPlain:
      break;
  }
  return plain(beats);
}

}  // namespace agogic
