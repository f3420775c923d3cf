// Describes C++ types at run time. One converter then serves every record, list or quantity, and the generated files
// are little more than tables, which compile many times faster than a template for each field and function would.
#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <typeinfo>
#include <vector>

#include "base/access.hpp"
#include "visviva/handle.hpp"
#include "visviva/joint_value.hpp"
#include "visviva/vector.hpp"

namespace visviva::python {

class Codec;

/// Converts between T and Python's objects. It lasts as long as the process.
template <class T>
const Codec& codec();
/// Tables hold the function and not its result, because types refer to each other in circles.
using CodecOf = const Codec& (*)();

/// How to keep a value whose type is known only at run time.
struct Storage {
  std::size_t size = 0;
  /// Whether it owns no memory.
  bool is_plain = false;
  void (*destroy)(void* value) = nullptr;
  /// Null if the type has no default.
  void* (*create)() = nullptr;
  /// Set only for the types that Python's objects hold.
  void (*assign)(void* to, const void* from) = nullptr;
};

template <class T>
struct Operations {
  static T& self(void* value) { return *static_cast<T*>(value); }

  static void destroy(void* value) { delete &self(value); }
  static void* create() { return new T(); }
  static void assign(void* to, const void* from) { self(to) = *static_cast<const T*>(from); }

  static void* content(void* value) { return self(value) ? const_cast<void*>(address(*self(value))) : nullptr; }
  static void reset(void* value) { self(value).reset(); }
  static void* emplace(void* value) { return &self(value).emplace(); }

  static std::size_t size(void* value) { return self(value).size(); }
  static void* data(void* value) { return self(value).data(); }
  static void refill(void* value, std::size_t count) { self(value) = T(count); }

  static void clear(void* value) { self(value).clear(); }
  static void* insert(void* value, const std::string& key) { return &self(value)[key]; }
  static std::vector<std::pair<const std::string*, void*>> entries(void* value) {
    std::vector<std::pair<const std::string*, void*>> all;
    for (auto& [key, item] : self(value)) all.emplace_back(&key, &item);
    return all;
  }

 private:
  static const void* address(const auto& item) { return &item; }
};

template <class T>
constexpr Storage storage_of() {
  Storage storage{sizeof(T), std::is_trivially_copyable_v<T>, Operations<T>::destroy};
  if constexpr (std::is_default_constructible_v<T>) storage.create = Operations<T>::create;
  return storage;
}

template <class T>
constexpr Storage assignable_storage_of() {
  Storage storage = storage_of<T>();
  if constexpr (std::is_copy_assignable_v<T>) storage.assign = Operations<T>::assign;
  return storage;
}

struct OptionalOperations {
  /// Null if it is empty.
  void* (*content)(void* optional);
  /// These two are null for a pointer, which is only ever a result.
  void (*reset)(void* optional) = nullptr;
  void* (*emplace)(void* optional) = nullptr;
};

struct ListOperations {
  std::size_t (*size)(void* list);
  void* (*data)(void* list);
  /// With that many defaults.
  void (*refill)(void* list, std::size_t count);
};

struct MapOperations {
  void (*clear)(void* map);
  void* (*insert)(void* map, const std::string& key);
  std::vector<std::pair<const std::string*, void*>> (*entries)(void* map);
};

struct Field {
  const char* name;
  std::size_t offset;
  CodecOf codec;
};

/// Tells a handle from every other of its world.
struct Identity {
  ObjectId id;
  std::uint64_t serial = 0;
};

/// A type that has a class in Python.
struct NamedType {
  enum class Kind : std::uint8_t {
    Choice,
    Record,
    Row,  ///< A record whose lists are NumPy arrays.
    Handle,
    Constant,  ///< An object that never changes.
    Mutable,   ///< An object that only one thread may use at a time.
  };

  const char* name;
  const std::type_info* type;
  Kind kind;
  Storage storage;
  std::span<const Field> fields;
  Identity (*identify)(const void* handle) = nullptr;
};

/// Generated.
std::span<const NamedType> named_types();

template <ObjectKind Kind>
Identity identity_of(const detail::Handle<Kind>& handle) {
  return {handle.id(), detail::Access::serial(handle)};
}

template <class T>
constexpr NamedType named(const char* name, NamedType::Kind kind, std::span<const Field> fields = {}) {
  NamedType type{name, &typeid(T), kind, assignable_storage_of<T>(), fields};
  if constexpr (requires(const T& handle) { identity_of(handle); })
    type.identify = [](const void* handle) { return identity_of(*static_cast<const T*>(handle)); };
  return type;
}

/// A `std::string` that holds no text.
struct Binary;

/// What a call has filled, as one NumPy array that the caller may change.
struct Table {
  std::shared_ptr<void> rows;
  std::size_t count = 0;
  CodecOf row = nullptr;
};

const Codec& new_flag_codec(const Storage& storage);
const Codec& new_integer_codec(const Storage& storage, bool is_signed);
const Codec& new_real_codec(const Storage& storage, Dimension dimension);
const Codec& new_joint_value_codec(const Storage& storage, Dimension linear, Dimension angular);
const Codec& new_vector_codec(const Storage& storage, Dimension dimension);
const Codec& new_id_codec(const Storage& storage, ObjectKind kind);
const Codec& new_optional_codec(const Storage& storage, CodecOf item, OptionalOperations operations);
const Codec& new_list_codec(const Storage& storage, CodecOf item, ListOperations operations);
const Codec& new_array_codec(const Storage& storage, CodecOf item, std::size_t count);
const Codec& new_map_codec(const Storage& storage, CodecOf item, MapOperations operations);
/// One of `named_types`, or of the few that have a codec to themselves.
const Codec& find_codec(const std::type_info& type);

template <class T>
const Codec& new_codec(T* /*tag*/) {
  if constexpr (std::is_same_v<T, bool>) {
    return new_flag_codec(storage_of<T>());
  } else if constexpr (std::is_integral_v<T>) {
    return new_integer_codec(storage_of<T>(), std::is_signed_v<T>);
  } else if constexpr (std::is_floating_point_v<T>) {
    return new_real_codec(storage_of<T>(), {});
  } else if constexpr (requires { typename T::Component; }) {
    return new_vector_codec(storage_of<T>(), T::dimension);
  } else if constexpr (requires(T quantity) { to_si(quantity); }) {
    return new_real_codec(storage_of<T>(), T::dimension);
  } else {
    return find_codec(typeid(T));
  }
}
inline const Codec& new_codec(Binary* /*tag*/) { return find_codec(typeid(Binary*)); }
inline const Codec& new_codec(std::vector<std::byte>* /*tag*/) { return find_codec(typeid(std::vector<std::byte>)); }

template <class Linear, class Angular>
const Codec& new_codec(JointValue<Linear, Angular>* /*tag*/) {
  static_assert(sizeof(JointValue<Linear, Angular>) == sizeof(JointPosition));
  return new_joint_value_codec(storage_of<JointPosition>(), Linear::dimension, Angular::dimension);
}

template <ObjectKind Kind>
const Codec& new_codec(Id<Kind>* /*tag*/) {
  return new_id_codec(storage_of<Id<Kind>>(), Kind);
}

template <class T>
const Codec& new_codec(std::optional<T>* /*tag*/) {
  using Own = Operations<std::optional<T>>;
  return new_optional_codec(storage_of<std::optional<T>>(), codec<T>, {Own::content, Own::reset, Own::emplace});
}

template <class T>
const Codec& new_codec(std::shared_ptr<const T>* /*tag*/) {
  using Pointer = std::shared_ptr<const T>;
  return new_optional_codec(storage_of<Pointer>(), codec<T>, {Operations<Pointer>::content});
}

template <class T>
const Codec& new_codec(std::vector<T>* /*tag*/) {
  using Own = Operations<std::vector<T>>;
  return new_list_codec(storage_of<std::vector<T>>(), codec<T>, {Own::size, Own::data, Own::refill});
}

template <class T, std::size_t Count>
const Codec& new_codec(std::array<T, Count>* /*tag*/) {
  return new_array_codec(storage_of<std::array<T, Count>>(), codec<T>, Count);
}

template <class T>
const Codec& new_codec(std::map<std::string, T>* /*tag*/) {
  using Own = Operations<std::map<std::string, T>>;
  return new_map_codec(storage_of<std::map<std::string, T>>(), codec<T>, {Own::clear, Own::insert, Own::entries});
}

template <class T>
const Codec& codec() {
  static const Codec& known = new_codec(static_cast<T*>(nullptr));
  return known;
}

}  // namespace visviva::python
