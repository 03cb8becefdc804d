#include "app/ui/mirror.hpp"

#include <deque>
#include <map>
#include <utility>

#include <nlohmann/json.hpp>

namespace agogic::app::mirror {
namespace {

using Action = std::pair<std::string, double>;

std::vector<Item> items;
std::vector<Item> previous_items;
std::map<std::string, int> uses_of_name;
std::deque<Action> actions;
Action action;  // One a frame, so that each meets the state that the last one left.
std::string focused;

}  // namespace

Response add(Item item) {
  // A text keeps its element when its words change.
  item.id = item.role == "text" || item.role == "status" ? item.role : item.role + ":" + item.name;
  item.id += ":" + std::to_string(uses_of_name[item.id]++);
  Response response{.id = item.id};
  if (action.first == item.id && item.enabled) response.value = action.second;
  if (focused == item.id) response.focused = !std::exchange(focused, {}).empty();
  items.push_back(std::move(item));
  return response;
}

void act(std::string id, double value) { actions.emplace_back(std::move(id), value); }

void focus(std::string id) { focused = std::move(id); }

bool has_actions() { return !actions.empty(); }

void begin_frame() {
  previous_items = std::exchange(items, {});
  uses_of_name.clear();
  action = {};
  if (actions.empty()) return;
  action = std::move(actions.front());
  actions.pop_front();
}

std::optional<std::string> end_frame() {
  if (items == previous_items) return std::nullopt;
  auto list = nlohmann::json::array();
  for (const Item& item : items)
    list.push_back({{"id", item.id},
                    {"role", item.role},
                    {"name", item.name},
                    {"help", item.help},
                    {"shortcut", item.shortcut},
                    {"enabled", item.enabled},
                    {"value", item.value},
                    {"limits", item.limits},
                    {"options", item.options},
                    {"box", {item.box.left, item.box.top, item.box.width(), item.box.height()}}});
  return list.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace agogic::app::mirror
