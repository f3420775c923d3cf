// Each struct of a world's state lists its members once, in a specialization of `Members`, and says where a snapshot
// file keeps each. Writing and reading both walk that list, and a member that is not in it stops the build.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "schema/field_table.hpp"

namespace visviva::detail::snapshot {

enum class Role : std::uint8_t { Logical, Cached, Elsewhere };

template <Role Kept, class Owner, class T>
struct Member {
  using Value = T;
  static constexpr Role role = Kept;

  std::string_view key;
  T Owner::* pointer;
};

/// Its key and meaning are promised for ever, and are listed in docs/snapshots.md. Older files lack a new one, which
/// then keeps the value that a new object has.
template <class Owner, class T>
constexpr Member<Role::Logical, Owner, T> logical(std::string_view key, T Owner::* pointer) {
  return {key, pointer};
}

/// Only this revision of the solver reads it, so the world must be able to go on without it.
template <class Owner, class T>
constexpr Member<Role::Cached, Owner, T> cached(std::string_view key, T Owner::* pointer) {
  return {key, pointer};
}

/// It follows from the definition or from other members, or is written by hand.
template <class Owner, class T>
constexpr Member<Role::Elsewhere, Owner, T> elsewhere(T Owner::* pointer) {
  return {{}, pointer};
}

/// A specialization has `list`: a tuple of Member.
template <class T>
struct Members;

template <class T>
concept HasMembers = requires { Members<T>::list; };

template <class T>
concept Shared = std::is_same_v<T, std::shared_ptr<typename T::element_type>>;

/// Whether anything within a value is cached.
template <class T>
constexpr bool has_cache();

template <class M>
constexpr bool reaches_cache() {
  if constexpr (M::role == Role::Logical) return has_cache<typename M::Value>();
  return M::role == Role::Cached;
}

template <class T>
constexpr bool has_cache() {
  if constexpr (Optional<T> || List<T>) {
    return has_cache<typename T::value_type>();
  } else if constexpr (Shared<T>) {
    return has_cache<std::remove_const_t<typename T::element_type>>();
  } else if constexpr (HasMembers<T>) {
    return std::apply([]<class... M>(const M&...) { return (reaches_cache<M>() || ...); }, Members<T>::list);
  } else {
    return false;
  }
}

template <std::size_t>
struct Anything {
  template <class T>
  operator T() const&;
};

template <class T, std::size_t... I>
constexpr bool takes_initializers(std::index_sequence<I...> /*indices*/) {
  return requires { T{Anything<I>{}...}; };
}

/// For a struct whose members are all taken care of by hand. Each element of a C array counts.
template <class T, std::size_t Count>
inline constexpr bool has_member_count = takes_initializers<T>(std::make_index_sequence<Count>()) &&
                                         !takes_initializers<T>(std::make_index_sequence<Count + 1>());

template <HasMembers T, class Visit>
void for_each_member(const Visit& visit) {
  if constexpr (std::is_aggregate_v<T>) {
    constexpr std::size_t listed = std::apply(
        []<class... M>(const M&...) { return (std::max<std::size_t>(std::extent_v<typename M::Value>, 1) + ...); },
        Members<T>::list);
    static_assert(has_member_count<T, listed>, "list every member in Members<T>; see docs/snapshots.md");
  }
  std::apply([&](const auto&... members) { (visit(members), ...); }, Members<T>::list);
}

}  // namespace visviva::detail::snapshot
