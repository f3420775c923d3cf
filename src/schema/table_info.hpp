#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "schema/field_table.hpp"
#include "visviva/object_ref.hpp"
#include "visviva/rotation.hpp"
#include "visviva/shape.hpp"

// Field tables as plain data, for whatever lists them without knowing the definitions' types.

namespace visviva::detail {

enum class FieldKind : std::uint8_t { Flag, Integer, Number, Vector, Rotation, Text, Choice, Shape, Table };

/// In SI units. Vectors, rotations and lists of numbers are arrays. Empty where there is no default to show.
using DefaultValue = std::variant<std::monostate, bool, std::int64_t, double, std::string, std::vector<double>>;

struct FieldInfo {
  FieldRules rules;
  /// Of the value, or of each item of a list.
  FieldKind kind = FieldKind::Number;
  Dimension dimension;
  /// Of a Number along a joint: what takes the place of `dimension` if the joint turns.
  std::optional<Dimension> angular_dimension;
  /// The length of each level of list around the value, outermost first. Zero stands for any length.
  std::vector<std::size_t> extents;
  bool optional = false;
  DefaultValue default_value;
  /// Of a Choice.
  std::vector<std::string_view> choices;
  /// Of a Table.
  std::vector<FieldInfo> fields;
};

struct TableInfo {
  std::string_view name;
  std::string_view help;
  std::vector<FieldInfo> fields;
};

template <HasFields Def>
TableInfo table_info();

template <class T>
void describe_type(FieldInfo& info) {
  if constexpr (Optional<T>) {
    info.optional = true;
    describe_type<typename T::value_type>(info);
  } else if constexpr (List<T>) {
    info.extents.push_back(T{}.size());
    describe_type<typename T::value_type>(info);
  } else if constexpr (std::is_same_v<T, bool>) {
    info.kind = FieldKind::Flag;
  } else if constexpr (Integer<T>) {
    info.kind = FieldKind::Integer;
  } else if constexpr (Scalar<T> || SpatialVector<T>) {
    info.kind = Scalar<T> ? FieldKind::Number : FieldKind::Vector;
    info.dimension = dimension_of<T>;
  } else if constexpr (LinearOrAngular<T>) {
    info.dimension = dimension_of<typename JointValueKinds<T>::Linear>;
    info.angular_dimension = dimension_of<typename JointValueKinds<T>::Angular>;
  } else if constexpr (std::is_same_v<T, Rotation>) {
    info.kind = FieldKind::Rotation;
  } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, ObjectRef>) {
    info.kind = FieldKind::Text;
  } else if constexpr (std::is_enum_v<T>) {
    info.kind = FieldKind::Choice;
    info.choices.assign(Choices<T>::names.begin(), Choices<T>::names.end());
  } else if constexpr (std::is_same_v<T, Shape>) {
    info.kind = FieldKind::Shape;
  } else {
    info.kind = FieldKind::Table;
    info.fields = table_info<T>().fields;
  }
}

template <class T>
DefaultValue as_default(const T& value) {
  if constexpr (Optional<T>) {
    return value ? as_default(*value) : DefaultValue{};
  } else if constexpr (std::is_same_v<T, bool>) {
    return value;
  } else if constexpr (Integer<T>) {
    return static_cast<std::int64_t>(value);
  } else if constexpr (Scalar<T> || LinearOrAngular<T>) {
    return to_si(value);
  } else if constexpr (SpatialVector<T>) {
    return std::vector{to_si(value.x), to_si(value.y), to_si(value.z)};
  } else if constexpr (std::is_same_v<T, Rotation>) {
    return std::vector{value.x(), value.y(), value.z(), value.w()};
  } else if constexpr (std::is_same_v<T, std::string>) {
    return value.empty() ? DefaultValue{} : value;
  } else if constexpr (std::is_enum_v<T>) {
    return std::string(Choices<T>::names[static_cast<std::size_t>(value)]);
  } else if constexpr (requires { requires List<T> && Scalar<typename T::value_type>; }) {
    std::vector<double> items;
    items.reserve(value.size());
    for (const auto& item : value) items.push_back(to_si(item));
    return items;
  } else {
    return {};
  }
}

template <HasFields Def>
TableInfo table_info() {
  TableInfo table{.name = FieldTable<Def>::name, .help = FieldTable<Def>::help};
  const Def defaults{};
  for_each_field<Def>([&]<class T>(const Field<Def, T>& field) {
    FieldInfo& info = table.fields.emplace_back();
    info.rules = field.rules;
    describe_type<T>(info);
    if (!field.rules.required) info.default_value = as_default(defaults.*field.member);
  });
  return table;
}

}  // namespace visviva::detail
