#pragma once

#include <cstddef>
#include <cstring>
#include <filesystem>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "capi/callbacks.hpp"
#include "capi/generated/types.hpp"
#include "capi/status.hpp"
#include "capi/to_c.hpp"

// From C values to C++ values, which have their defaults beforehand. `name` is the field or parameter, for errors.
// Only what C++ could not hold is refused here. The engine checks the rest.

namespace visviva::capi {

template <class C, class T>
void read(const C& c, T& value, const char* name);

template <class C, class T>
void read_members(const C& c, T& value) {
  Record<T>::each_member(c, value, [](const auto& from, auto& to, const char* name) { read(from, to, name); });
}

template <class C, class T>
void read_growable(const C* c, T& value, const char* name) {
  const auto [size, origin] = c->layout;
  if (size <= sizeof(vv_Layout)) refuse(name, "has no layout; begin it with its vv_default_ function");
  if (size > Record<T>::size) refuse(name, "is of a later release than this library, or was not initialized");
  if (origin != nullptr && origin != c) refuse(name, "is a copy of a struct that the library made; pass that itself");
  C whole;
  init<T>(&whole, Record<T>::size);
  std::memcpy(&whole, c, size);
  read_members(whole, value);
}

template <class C, class T>
void read_pointer(const C* c, T& value, const char* name) {
  if (c == nullptr) {
    if constexpr (std::is_same_v<C, char> || requires { value.reset(); }) value = T();
  } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
    value = std::u8string(c, c + std::strlen(c));
  } else if constexpr (std::is_same_v<C, char>) {
    value = c;
  } else if constexpr (std::is_same_v<C, vv_JobSystem>) {
    value = adopt(*c);
  } else if constexpr (IsRecord<T>) {
    read_growable(c, value, name);
  } else if constexpr (Growable<C>) {
    read_growable(c, value.emplace(), name);
  } else {
    value = c->value;
  }
}

template <class C>
auto items_of(const C& list, const char* name) {
  if (list.items == nullptr && list.count != 0) refuse(name, "has a count but no items");
  return std::span(list.items, list.count);
}

template <class C, class T>
void read_list(const C& c, T& values, const char* name) {
  const auto items = items_of(c, name);
  values.clear();
  if constexpr (requires { typename T::mapped_type; }) {
    for (const auto& item : items) read(item.value, values[required(item.name, name)], name);
  } else {
    values.resize(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
      if constexpr (IsRecord<typename T::value_type> && std::is_pointer_v<typename decltype(items)::value_type>)
        if (items[i] == nullptr) refuse(name, "has an item that is null");
      read(items[i], values[i], name);
    }
  }
}

template <ObjectKind Kind>
void read_id(const vv_ObjectId& c, Id<Kind>& id, const char* name) {
  if (c.kind != static_cast<vv_ObjectKind>(Kind)) refuse(name, "has the id of another kind of object");
  id = {c.index, c.generation};
}

template <class C, class T>
void read_struct(const C& c, T& value, const char* name) {
  if constexpr (IsRecord<T>) {
    read_members(c, value);
  } else if constexpr (std::is_same_v<C, vv_Vec3>) {
    value = from_si<T>(Vec3{c.x, c.y, c.z});
  } else if constexpr (std::is_same_v<C, vv_Vec2>) {
    value = from_si<T>(Vec2{c.x, c.y});
  } else if constexpr (std::is_same_v<C, vv_Rotation>) {
    if (c.x == 0 && c.y == 0 && c.z == 0 && c.w == 0) refuse(name, "is zero; no turn at all is {0, 0, 0, 1}");
    value = Rotation::from_quaternion(c.x, c.y, c.z, c.w);
  } else if constexpr (std::is_same_v<C, vv_ObjectId>) {
    read_id(c, value, name);
  } else if constexpr (std::is_same_v<C, vv_Plottable>) {
    if (c.count < 1 || c.count > 3) refuse(name, "must have a count of 1, 2 or 3");
    value.values = {{c.values.x, c.values.y, c.values.z}, c.count};
    value.dimension = {c.dimension[0], c.dimension[1], c.dimension[2], c.dimension[3], c.dimension[4], c.dimension[5]};
  } else if constexpr (requires { c.given; }) {
    value.reset();
    if (c.given) read(c.value, value.emplace(), name);
  } else {
    read_list(c, value, name);
  }
}

template <class C, class T>
void read(const C& c, T& value, const char* name) {
  if constexpr (std::is_pointer_v<C>) {
    read_pointer(c, value, name);
  } else if constexpr (std::is_array_v<C>) {
    for (std::size_t i = 0; i < std::size(c); ++i) read(c[i], value[i], name);
  } else if constexpr (std::is_class_v<C>) {
    read_struct(c, value, name);
  } else if constexpr (requires { T::either(c); }) {
    value = T::either(c);
  } else if constexpr (std::is_class_v<T>) {
    value = from_si<T>(c);
  } else {
    if constexpr (last_value<T> >= 0)
      if (c < 0 || c > last_value<T>) refuse(name, "is none of its type's constants");
    value = static_cast<T>(c);
  }
}

template <class T, class C>
T from_c(const C& c, const char* name) {
  T value{};
  read(c, value, name);
  return value;
}

}  // namespace visviva::capi
