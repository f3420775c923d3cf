#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <iterator>
#include <memory>
#include <string_view>
#include <type_traits>

#include "capi/generated/types.hpp"
#include "capi/handles.hpp"
#include "capi/result_memory.hpp"

// From C++ values to C values. The C side is zeroed beforehand.

namespace visviva::capi {

template <class C>
using Pointee = std::remove_const_t<std::remove_pointer_t<C>>;

template <class T, class C>
void write(const T& value, C& c, ResultMemory& memory);

inline char* copy_of(std::string_view text, ResultMemory& memory) {
  char* copy = memory.allocate<char>(text.size() + 1);
  std::ranges::copy(text, copy);
  return copy;
}

template <class T, class C>
void write_members(const T& value, C& c, ResultMemory& memory) {
  Record<T>::each_member(c, value, [&](auto& to, const auto& from, const char*) { write(from, to, memory); });
}

template <class T, class C>
void write_pointer(const T& value, C& c, ResultMemory& memory) {
  using Target = Pointee<C>;
  if constexpr (std::is_same_v<Target, char>) {
    c = copy_of(value, memory);
  } else if constexpr (std::is_same_v<Target, vv_Shape>) {
    if (!value.empty()) c = memory.keep_object<vv_Shape>(value);
  } else if constexpr (std::is_same_v<Target, vv_JobSystem>) {
    c = nullptr;  // Only defaults are written, and they have none.
  } else if constexpr (IsRecord<T>) {
    auto* record = memory.allocate<Target>(1);
    record->layout = {Record<T>::size, record};
    write_members(value, *record, memory);
    c = record;
  } else {
    if (value) write(*value, c, memory);
  }
}

template <class T, class C>
void write_list(const T& values, C& c, ResultMemory& memory) {
  using Item = Pointee<decltype(c.items)>;
  Item* item = memory.allocate<Item>(values.size());
  c = {item, values.size()};
  for (const auto& value : values) {
    if constexpr (requires { typename T::mapped_type; }) {
      write(value.first, item->name, memory);
      write(value.second, item->value, memory);
    } else {
      write(value, *item, memory);
    }
    ++item;
  }
}

template <class T, class C>
void write_struct(const T& value, C& c, ResultMemory& memory) {
  if constexpr (IsRecord<T>) {
    write_members(value, c, memory);
  } else if constexpr (std::is_same_v<C, vv_Vec3>) {
    c = {to_si(value.x), to_si(value.y), to_si(value.z)};
  } else if constexpr (std::is_same_v<C, vv_Vec2>) {
    c = {to_si(value.x), to_si(value.y)};
  } else if constexpr (std::is_same_v<C, vv_Rotation>) {
    c = {value.x(), value.y(), value.z(), value.w()};
  } else if constexpr (std::is_same_v<C, vv_Plottable>) {
    const Dimension d = value.dimension;
    c = {{}, value.values.count, {d.length, d.mass, d.time, d.angle, d.temperature, d.current}};
    write(value.values.si, c.values, memory);
  } else if constexpr (requires { c.world_tag; }) {
    write_handle(value, c);
  } else if constexpr (requires { c.given; }) {
    c.given = value.has_value();
    if (value) write(*value, c.value, memory);
  } else {
    write_list(value, c, memory);
  }
}

template <class T, class C>
void write(const T& value, C& c, ResultMemory& memory) {
  if constexpr (std::is_pointer_v<C>) {
    write_pointer(value, c, memory);
  } else if constexpr (std::is_array_v<C>) {
    for (std::size_t i = 0; i < std::size(c); ++i) write(value[i], c[i], memory);
  } else if constexpr (std::is_class_v<C>) {
    write_struct(value, c, memory);
  } else if constexpr (std::is_class_v<T>) {
    c = to_si(value);
  } else {
    c = static_cast<C>(value);
  }
}

/// Sets the first `size` bytes of a struct to the defaults of T. What they point to lasts as long as the library.
template <class T, class C>
void init(C* c, std::size_t size) {
  struct Defaults {
    Defaults() { write_members(T{}, value, memory); }
    ResultMemory memory;
    C value{};
  };
  static const Defaults defaults;
  std::memset(c, 0, size);
  std::memcpy(c, &defaults.value, std::min(size, Record<T>::size));
  if constexpr (Growable<C>) c->layout = {size, nullptr};
}

}  // namespace visviva::capi
