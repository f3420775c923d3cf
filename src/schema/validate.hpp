#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>

#include "schema/field_table.hpp"

namespace visviva::detail {
namespace validation {

/// The way from a definition to one of its values. It lives on the stack, and becomes text only for an error.
struct Path {
  const Path* parent = nullptr;
  /// Empty for an item of a list.
  std::string_view name;
  std::size_t index = 0;
};

[[noreturn]] void reject_number(const Path& path, double value, Dimension dimension, const Range& range);
[[noreturn]] void reject_vector(const Path& path, const Vec3& value, Dimension dimension, const Range& range);
[[noreturn]] void reject_choice(const Path& path, std::size_t value);

template <HasFields Def>
void check_fields(const Def& def, const Path* parent);

// Flags, text, rotations and shapes have no invalid values. Only a world can judge a reference.
template <class T>
void check(const T& value, const Range& range, const Path& path) {
  if constexpr (Integer<T>) {
    if (!range.contains(static_cast<double>(value))) reject_number(path, static_cast<double>(value), {}, range);
  } else if constexpr (Scalar<T>) {
    if (!range.contains(to_si(value))) reject_number(path, to_si(value), dimension_of<T>, range);
  } else if constexpr (LinearOrAngular<T>) {
    using Kinds = JointValueKinds<T>;
    if (value.angular()) {
      check(from_si<typename Kinds::Angular>(to_si(value)), range, path);
    } else {
      check(from_si<typename Kinds::Linear>(to_si(value)), range, path);
    }
  } else if constexpr (SpatialVector<T>) {
    const Vec3 si = to_si(value);
    if (!range.contains(si.x) || !range.contains(si.y) || !range.contains(si.z)) {
      reject_vector(path, si, T::dimension, range);
    }
  } else if constexpr (std::is_enum_v<T>) {
    const auto index = static_cast<std::size_t>(value);
    if (index >= Choices<T>::names.size()) reject_choice(path, index);
  } else if constexpr (Optional<T>) {
    if (value) check(*value, range, path);
  } else if constexpr (List<T>) {
    for (std::size_t i = 0; i < value.size(); ++i) check(value[i], range, {.parent = &path, .index = i});
  } else if constexpr (HasFields<T>) {
    check_fields(value, &path);
  }
}

template <HasFields Def>
void check_fields(const Def& def, const Path* parent) {
  for_each_field<Def>([&](const auto& field) {
    check(def.*field.member, field.rules.range, {.parent = parent, .name = field.rules.name});
  });
}

}  // namespace validation

/// Checks each field on its own, and allocates nothing if all is well. Otherwise throws Error for the first bad one:
/// "mass = -3 kg must be more than zero", with `field()` "mass", or "motor.velocity" for a nested one.
template <HasFields Def>
void validate(const Def& def) {
  validation::check_fields(def, nullptr);
}

}  // namespace visviva::detail
