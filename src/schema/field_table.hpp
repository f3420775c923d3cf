#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "schema/range.hpp"
#include "visviva/joint_value.hpp"
#include "visviva/quantity.hpp"
#include "visviva/vector.hpp"

// Each definition lists its fields once, in a specialization of FieldTable. Validation, the scene reader and the
// reference pages all walk that list. A field's kind and dimension follow from the member's type, and its default from
// the struct. A member may be:
//
//   bool, an integer, double, a quantity, a Vector3, Rotation, std::string, Shape, ObjectRef,
//   a JointValue, an enum with a specialization of Choices, a struct with a FieldTable of its own,
//   or a std::optional, std::vector or std::array of any of these.

namespace visviva::detail {

/// What is known of a field beyond its type.
struct FieldRules {
  std::string_view name;
  std::string_view help;
  Range range;
  /// For text that names something else: the table of that thing, such as "material".
  std::string_view refers_to;
  /// Whether a file must give it, because the struct's default is of no use.
  bool required = false;
};

template <class Def, class T>
struct Field {
  using Value = T;

  T Def::* member;
  FieldRules rules;

  [[nodiscard]] constexpr Field within(Range range) const {
    Field changed = *this;
    changed.rules.range = range;
    return changed;
  }
  [[nodiscard]] constexpr Field naming(std::string_view table) const {
    Field changed = *this;
    changed.rules.refers_to = table;
    return changed;
  }
  [[nodiscard]] constexpr Field required() const {
    Field changed = *this;
    changed.rules.required = true;
    return changed;
  }
};

template <class Def, class T>
constexpr Field<Def, T> field(std::string_view name, T Def::* member, std::string_view help) {
  return {member, {.name = name, .help = help}};
}

template <class Def>
constexpr auto name_field() {
  return field("name", &Def::name, "What other objects and the outputs call it.");
}
template <class Def>
constexpr auto user_data_field() {
  return field("user_data", &Def::user_data, "A number of your own, which the engine only keeps.");
}

/// A specialization has `name`, `help`, and `fields`: a tuple of Field, in the order of the struct.
template <class Def>
struct FieldTable;

/// A specialization has `names`: an array with the name of each enumerator, at the index of its value.
template <class Enum>
struct Choices;

template <class Def>
concept HasFields = requires { FieldTable<Def>::fields; };

template <HasFields Def, class Visitor>
constexpr void for_each_field(const Visitor& visit) {
  std::apply([&](const auto&... fields) { (visit(fields), ...); }, FieldTable<Def>::fields);
}

template <class T>
concept Integer = std::is_integral_v<T> && !std::is_same_v<T, bool>;

/// A plain number or a quantity.
template <class T>
concept Scalar =
    std::is_same_v<T, double> ||
    (std::is_class_v<T> && requires(T value) { requires std::is_same_v<decltype(visviva::to_si(value)), double>; });

template <class T>
struct JointValueKinds;

template <class L, class A>
struct JointValueKinds<JointValue<L, A>> {
  using Linear = L;
  using Angular = A;
};

template <class T>
concept LinearOrAngular = requires { typename JointValueKinds<T>::Linear; };

template <class T>
concept SpatialVector = std::is_same_v<T, Vector3<typename T::Component>>;

template <class T>
concept Optional = std::is_same_v<T, std::optional<typename T::value_type>>;

template <class T>
concept GrowingList = std::is_same_v<T, std::vector<typename T::value_type>>;

template <class T>
concept FixedList = std::is_same_v<T, std::array<typename T::value_type, std::tuple_size<T>::value>>;

template <class T>
concept List = GrowingList<T> || FixedList<T>;

}  // namespace visviva::detail
