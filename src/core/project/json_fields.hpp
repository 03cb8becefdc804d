// A project's plain structs as JSON, each field under its C++ name.
// Users keep these files, so those names are a format: tests/core/project holds one file of each version.
#pragma once

#include <limits>

#include <boost/pfr/core.hpp>
#include <boost/pfr/core_name.hpp>
#include <nlohmann/json.hpp>

#include "core/base/error.hpp"
#include "core/pipeline/codec.hpp"
#include "core/project/stored_names.hpp"

namespace agogic {

using Json = nlohmann::ordered_json;

/// An input's bytes are stored beside the manifest.
template <typename T>
concept InputBytes = std::is_same_v<std::remove_cvref_t<T>, decltype(Input::bytes)>;

template <typename T>
concept JsonScalar = std::is_arithmetic_v<T> || std::is_same_v<T, std::string>;

template <typename T>
Json to_json_fields(const T& value) {
  if constexpr (JsonScalar<T>) {
    return value;
  } else if constexpr (std::is_enum_v<T>) {
    return stored_name(value);
  } else if constexpr (std::is_same_v<T, Beat>) {
    return {value.seconds, value.position, value.confidence};
  } else if constexpr (codec::Nullable<T>) {
    return value ? to_json_fields(*value) : Json();
  } else if constexpr (codec::Map<T>) {
    Json object = Json::object();
    for (const auto& [name, item] : value) object[name] = to_json_fields(item);
    return object;
  } else if constexpr (std::ranges::range<T>) {
    Json list = Json::array();
    for (const auto& item : value) list.push_back(to_json_fields(item));
    return list;
  } else {
    Json object = Json::object();
    boost::pfr::for_each_field_with_name(value, [&](std::string_view name, const auto& field) {
      if constexpr (!InputBytes<decltype(field)>) object[name] = to_json_fields(field);
    });
    return object;
  }
}

/// A field that is absent keeps its default.
template <typename T>
T from_json_fields(const Json& json) {
  T value{};
  if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
    if (!json.is_number_integer())
      throw InputError("Its settings have " + json.dump() + " where a whole number belongs.");
    json.get_to(value);
  } else if constexpr (JsonScalar<T>) {
    json.get_to(value);
  } else if constexpr (std::is_enum_v<T>) {
    for (const auto& [enumerator, name] : stored_names(value))
      if (json.get<std::string>() == name) return enumerator;
    throw InputError("Its settings have the unknown choice " + json.dump() + ".");
  } else if constexpr (std::is_same_v<T, Beat>) {
    value = {json.at(0), from_json_fields<int>(json.at(1)), json.at(2)};
  } else if constexpr (codec::Nullable<T>) {
    if (!json.is_null()) value = from_json_fields<typename T::value_type>(json);
  } else if constexpr (codec::Map<T>) {
    for (const auto& [name, item] : json.items())
      value[name] = from_json_fields<typename T::mapped_type>(item);
  } else if constexpr (std::ranges::range<T>) {
    if constexpr (codec::Resizable<T>) value.resize(json.size());
    for (std::size_t i = 0; i < value.size(); ++i)
      value[i] = from_json_fields<typename T::value_type>(json.at(i));
  } else {
    boost::pfr::for_each_field_with_name(value, [&]<typename Field>(std::string_view name, Field& field) {
      if constexpr (!InputBytes<Field>)
        if (json.contains(name)) field = from_json_fields<Field>(json.at(name));
    });
  }
  return value;
}

}  // namespace agogic
