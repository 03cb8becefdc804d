#include "core/models/definitions.hpp"

namespace agogic {

const std::array<models::Definition, models::kModels>& models::definitions() {
  static constexpr std::array<Definition, kModels> kDefinitions{{
      {"IM", "Independent", "A phrase's timing depends on nothing else.",
       [](const Factors& p, const Choice& c) { return p.previous(c) * p.cluster(c) * p.position(c); },
       [](const Space&) { return 1; }},
      {"PM", "Positional", "It depends on the phrase's position in the piece.",
       [](const Factors& p, const Choice& c) {
         return p.previous(c) * p.cluster_given_position(c) * p.position(c);
       },
       [](const Space& space) { return space.positions; }},
      {"SM", "Sequential", "It depends on how the previous phrase was timed.",
       [](const Factors& p, const Choice& c) {
         return p.previous(c) * p.cluster_given_previous(c) * p.position(c);
       },
       [](const Space& space) { return space.clusters; }},
      {"JM", "Joint", "It depends on the position and the previous phrase together.",
       [](const Factors& p, const Choice& c) { return p.joint(c); },
       [](const Space& space) { return space.positions * space.clusters; }, true},
      {"BM", "Backed-off joint", "The joint model, leaning on the simpler ones where it has seen little.",
       [](const Factors& p, const Choice& c) {
         return p.backed_off_previous_given_position(c) * p.ladder(c).given_both * p.position(c);
       },
       [](const Space& space) { return space.positions * space.clusters; }, true},
      {"S2M", "Second-order", "It depends on how the two previous phrases were timed.",
       [](const Factors& p, const Choice& c) {
         return p.previous(c) * p.cluster_given_two(c) * p.position(c);
       },
       [](const Space& space) { return (space.clusters + 1) * space.clusters; }},
      {"RM", "Repeat-group", "It depends on which music the phrase is, so repeats are timed alike.",
       [](const Factors& p, const Choice& c) {
         return p.previous(c) * p.cluster_given_group(c) * p.position(c);
       },
       [](const Space& space) { return space.groups; }},
  }};
  return kDefinitions;
}

std::vector<ModelName> model_names() {
  std::vector<ModelName> names;
  for (const models::Definition& definition : models::definitions())
    names.push_back({static_cast<Model>(names.size()), definition.short_name, definition.long_name,
                     definition.explanation});
  return names;
}

}  // namespace agogic
