#include "core/project/project.hpp"

#include <algorithm>

#include "core/base/hash.hpp"

namespace agogic {
namespace {

const Input* find_input(const Project& project, const std::string& path) {
  const auto found = std::ranges::lower_bound(project.inputs, path, {}, &Input::path);
  return found != project.inputs.end() && found->path == path ? &*found : nullptr;
}

std::string folder_for(const Project& project, const std::vector<Input>& inputs) {
  for (int attempt = 1;; ++attempt) {
    const std::string folder = attempt == 1 ? "" : "added " + std::to_string(attempt) + "/";
    const auto clashes = [&](const Input& input) {
      const Input* present = find_input(project, folder + input.path);
      return present != nullptr && present->key != input.key;
    };
    if (std::ranges::none_of(inputs, clashes)) return folder;
  }
}

}  // namespace

Input make_input(File file, std::uint64_t size, std::string address) {
  const std::string key = to_hex(hash_bytes(file.bytes));
  return {std::move(file.path), key, size, std::move(address),
          std::make_shared<const std::string>(std::move(file.bytes))};
}

void add_inputs(Project& project, std::vector<Input> inputs) {
  std::erase_if(inputs, [](const Input& input) { return is_litter(input.path); });
  std::ranges::sort(inputs, {}, [](const Input& input) { return std::tie(input.path, input.key); });
  while (!inputs.empty()) {
    // A search window can hand over different files of one name at once; each waits for a later round.
    std::vector<Input> lot;
    std::vector<Input> later;
    for (Input& input : inputs)
      (!lot.empty() && lot.back().path == input.path ? later : lot).push_back(std::move(input));
    const std::string folder = folder_for(project, lot);
    for (Input& input : lot) {
      input.path.insert(0, folder);
      std::erase(project.removed, input.path);
    }
    std::erase_if(lot, [&](const Input& input) { return find_input(project, input.path) != nullptr; });
    std::ranges::move(lot, std::back_inserter(project.inputs));
    std::ranges::sort(project.inputs, {}, &Input::path);
    inputs = std::move(later);
  }
}

}  // namespace agogic
