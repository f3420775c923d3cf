#pragma once

#include "schema/field_table.hpp"

namespace visviva::detail {

/// Gives that kind to each `JointValue` in `value` that has none.
template <class T>
void settle_kinds(T& value, bool angular) {
  if constexpr (LinearOrAngular<T>) {
    using Kinds = JointValueKinds<T>;
    if (!value.suits(angular) || to_si(value) == 0) return;
    const double si = to_si(value);
    value = angular ? T(from_si<typename Kinds::Angular>(si)) : T(from_si<typename Kinds::Linear>(si));
  } else if constexpr (Optional<T>) {
    if (value) settle_kinds(*value, angular);
  } else if constexpr (List<T>) {
    for (auto& item : value) settle_kinds(item, angular);
  } else if constexpr (HasFields<T>) {
    for_each_field<T>([&](const auto& field) { settle_kinds(value.*field.member, angular); });
  }
}

}  // namespace visviva::detail
