#include "app/state/example.hpp"

#include <algorithm>

#include "core/io/beat_writer.hpp"
#include "core/io/midi_writer.hpp"

namespace agogic::app {

constexpr std::string_view kFolder = "Simulated waltz/";

void load_example(Session& session) {
  std::vector<Input> inputs;
  const auto add = [&](const std::string& name, const std::string& bytes) {
    inputs.push_back(make_input({std::string(kFolder) + name, bytes}, bytes.size()));
  };
  for (const Performance& performance : simulate(session.viewing.example).performances) {
    add(performance.name + ".mid", write_midi(*performance.sequence));
    add(performance.name + ".beats", write_beats(performance.annotated, BeatFormat::kPlain));
  }
  if (!session.viewing.performance_id.starts_with(kFolder)) {
    session.listening.stop(session.viewing);
    session.viewing.performance_id = inputs.front().path;
    session.viewing.seconds = session.viewing.columns = std::nullopt;
  }
  session.change(
      "simulating the example",
      [&](Project& project) {
        const auto is_replaced = [&](const Input& input) {
          const auto same_path = std::ranges::find(inputs, input.path, &Input::path);
          return input.path.starts_with(kFolder) &&
                 (same_path == inputs.end() || same_path->key != input.key);
        };
        for (const Input& input : project.inputs)
          if (is_replaced(input)) project.corrections.erase(input.path);
        std::erase_if(project.inputs, is_replaced);
        add_inputs(project, inputs);
      },
      true);
}

}  // namespace agogic::app
