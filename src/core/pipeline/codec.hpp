// Plain values to bytes and back, for the trip to a worker. Both ends are the same build, so the format
// has no version and is never stored.
#pragma once

#include <cassert>
#include <cstring>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <boost/pfr/core.hpp>

namespace agogic::codec {

template <typename T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;
template <typename T>
concept Nullable = requires(T value) { *value, value.reset(); };
template <typename T>
concept Pair = requires(T value) { value.first, value.second; };
template <typename T>
concept Map = requires { typename T::mapped_type; };
template <typename T>
concept Resizable = requires(T value) { value.resize(0); };

template <typename T>
void write(std::string& out, const T& value) {
  if constexpr (Scalar<T>) {
    out.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (Nullable<T>) {
    write(out, static_cast<bool>(value));
    if (value) write(out, *value);
  } else if constexpr (Pair<T>) {
    write(out, value.first);
    write(out, value.second);
  } else if constexpr (std::ranges::range<T>) {
    using Item = std::ranges::range_value_t<T>;
    write(out, static_cast<std::uint32_t>(value.size()));
    if constexpr (Scalar<Item>) {
      out.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof(Item));
    } else {
      for (const auto& item : value) write(out, item);
    }
  } else {
    boost::pfr::for_each_field(value, [&](const auto& field) { write(out, field); });
  }
}

inline void read_bytes(std::string_view& in, void* target, std::size_t size) {
  assert(size <= in.size());
  if (size > 0) std::memcpy(target, in.data(), size);
  in.remove_prefix(size);
}

template <typename T>
void read(std::string_view& in, T& value);

template <typename T>
T take(std::string_view& in) {
  T value{};
  read(in, value);
  return value;
}

template <typename T>
void read(std::string_view& in, T& value) {
  if constexpr (Scalar<T>) {
    read_bytes(in, &value, sizeof value);
  } else if constexpr (Nullable<T>) {
    using Item = std::remove_cvref_t<decltype(*value)>;
    value.reset();
    if (!take<bool>(in)) return;
    if constexpr (std::is_same_v<T, std::optional<Item>>) {
      value = take<Item>(in);
    } else {
      value = std::make_shared<Item>(take<Item>(in));
    }
  } else if constexpr (Pair<T>) {
    read(in, value.first);
    read(in, value.second);
  } else if constexpr (Map<T>) {
    value.clear();
    for (auto count = take<std::uint32_t>(in); count > 0; --count)
      value.insert(take<std::pair<typename T::key_type, typename T::mapped_type>>(in));
  } else if constexpr (std::ranges::range<T>) {
    using Item = std::ranges::range_value_t<T>;
    [[maybe_unused]] const auto count = take<std::uint32_t>(in);
    if constexpr (Resizable<T>) value.resize(count);
    if constexpr (Scalar<Item>) {
      read_bytes(in, value.data(), value.size() * sizeof(Item));
    } else {
      for (auto& item : value) read(in, item);
    }
  } else {
    boost::pfr::for_each_field(value, [&](auto& field) { read(in, field); });
  }
}

template <typename... Values>
std::string encode(const Values&... values) {
  std::string out;
  (write(out, values), ...);
  return out;
}

}  // namespace agogic::codec
