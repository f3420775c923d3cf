// How each type of value is written (`put`) and read (`get`).
#pragma once

#include <array>
#include <cmath>
#include <concepts>
#include <limits>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/linear.hpp"
#include "io/snapshot/cbor.hpp"
#include "io/snapshot/members.hpp"
#include "visviva/object_ref.hpp"
#include "visviva/shape.hpp"

namespace visviva::detail {

template <>
struct Choices<ObjectKind> {
  static constexpr std::array<std::string_view, 14> names{
      "none",    "body",      "point",      "joint", "spring", "character", "interaction",
      "emitter", "molecules", "projectile", "car",   "cloth",  "soft_body", "sensor"};
};

namespace snapshot {

/// Which members of a struct are meant.
enum class Part : std::uint8_t {
  Logical,
  /// Those that are cached, and the way to them through logical ones, which have been read before.
  Cache,
  /// All, within one that is cached.
  Whole
};

/// Numbers the shapes as they are met, each compound after its parts. Shapes that share their data get one number.
class ShapeIndex {
 public:
  std::uint32_t number_of(const Shape& shape);
  [[nodiscard]] const std::vector<Shape>& all() const { return shapes_; }

 private:
  std::map<const ShapeData*, std::uint32_t> numbers_;
  std::vector<Shape> shapes_;
};

struct Encoder {
  CborWriter& out;
  ShapeIndex& shapes;
  Part part = Part::Logical;

  [[nodiscard]] Encoder in(Part other) const { return {out, shapes, other}; }
};

/// What values may refer to.
struct Referents {
  std::vector<Shape> shapes;
  /// By kind. An id may name an object that is gone, but not a slot that never was.
  std::array<std::size_t, Choices<ObjectKind>::names.size()> slot_counts{};
};

struct Decoder {
  const Referents& known;
  Part part = Part::Logical;

  [[nodiscard]] Decoder in(Part other) const { return {known, other}; }
};

inline void put(const Encoder& to, std::same_as<bool> auto value) { to.out.flag(value); }
inline void get(const Decoder& /*from*/, const Item& item, bool& value) { value = item.flag(); }

template <Integer T>
void put(const Encoder& to, T value) {
  if constexpr (std::is_signed_v<T>) {
    to.out.integer(value);
  } else {
    to.out.whole(value);
  }
}
template <Integer T>
void get(const Decoder& /*from*/, const Item& item, T& value) {
  if constexpr (std::is_signed_v<T>) {
    value = static_cast<T>(item.integer(std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
  } else {
    value = static_cast<T>(item.whole(std::numeric_limits<T>::max()));
  }
}

/// Logical numbers are finite, but for the floats of images. Cached ones may be infinite.
double get_double(const Decoder& from, const Item& item);
void get(const Decoder& from, const Item& item, float& value);
inline void put(const Encoder& to, std::same_as<float> auto value) { to.out.number(value); }

template <Scalar T>
void put(const Encoder& to, T value) {
  to.out.number(to_si(value));
}
template <Scalar T>
void get(const Decoder& from, const Item& item, T& value) {
  value = from_si<T>(get_double(from, item));
}

void put_joint_value(const Encoder& to, double si, bool angular);
std::pair<double, bool> get_joint_value(const Decoder& from, const Item& item);
template <class L, class A>
void put(const Encoder& to, const JointValue<L, A>& value) {
  put_joint_value(to, to_si(value), value.angular());
}
template <class L, class A>
void get(const Decoder& from, const Item& item, JointValue<L, A>& value) {
  const auto [si, angular] = get_joint_value(from, item);
  value = angular ? JointValue<L, A>(from_si<A>(si)) : JointValue<L, A>(from_si<L>(si));
}

std::size_t get_choice(const Item& item, std::span<const std::string_view> names);
template <class T>
  requires std::is_enum_v<T>
void put(const Encoder& to, T value) {
  to.out.text(Choices<T>::names.at(static_cast<std::size_t>(value)));
}
template <class T>
  requires std::is_enum_v<T>
void get(const Decoder& /*from*/, const Item& item, T& value) {
  value = static_cast<T>(get_choice(item, Choices<T>::names));
}

void put(const Encoder& to, const Vec3d& value);
void get(const Decoder& from, const Item& item, Vec3d& value);
void put(const Encoder& to, const Vec3f& value);
void get(const Decoder& from, const Item& item, Vec3f& value);
void put(const Encoder& to, const Quatd& value);
void get(const Decoder& from, const Item& item, Quatd& value);
void put(const Encoder& to, const Quatf& value);
void get(const Decoder& from, const Item& item, Quatf& value);
void put(const Encoder& to, const Rotation& value);
void get(const Decoder& from, const Item& item, Rotation& value);

template <SpatialVector T>
void put(const Encoder& to, const T& value) {
  put(to, Vec3d{to_si(value.x), to_si(value.y), to_si(value.z)});
}
template <SpatialVector T>
void get(const Decoder& from, const Item& item, T& value) {
  Vec3d si{};
  get(from, item, si);
  value = from_si<T>(Vec3{si.x, si.y, si.z});
}

// These take no other type by conversion.
inline void put(const Encoder& to, const std::same_as<std::string> auto& value) { to.out.text(value); }
inline void get(const Decoder& /*from*/, const Item& item, std::string& value) { value = item.text(); }

void put_shape(const Encoder& to, const Shape& shape);
inline void put(const Encoder& to, const std::same_as<Shape> auto& value) { put_shape(to, value); }
void get(const Decoder& from, const Item& item, Shape& value);

void put_id(const Encoder& to, ObjectId id);
inline void put(const Encoder& to, std::same_as<ObjectId> auto value) { put_id(to, value); }
void get(const Decoder& from, const Item& item, ObjectId& value);

template <ObjectKind Kind>
void put(const Encoder& to, Id<Kind> value) {
  put_id(to, value);
}
template <ObjectKind Kind>
void get(const Decoder& from, const Item& item, Id<Kind>& value) {
  ObjectId id;
  get(from, item, id);
  if (id.kind != Kind && id.kind != ObjectKind::None) item.reject("names an object of the wrong kind");
  value = {id.index, id.generation};
}

void put_reference(const Encoder& to, const ObjectRef& reference);
inline void put(const Encoder& to, const std::same_as<ObjectRef> auto& value) { put_reference(to, value); }
void get(const Decoder& from, const Item& item, ObjectRef& value);

template <class T>
  requires Optional<T> || Shared<T>
void put(const Encoder& to, const T& value) {
  if (value) {
    put(to, *value);
  } else {
    to.out.null();
  }
}
template <class T>
  requires Optional<T> || Shared<T>
void get(const Decoder& from, const Item& item, T& value) {
  using Inner = std::remove_cvref_t<decltype(*value)>;
  const bool adds_cache = from.part == Part::Cache;
  if (adds_cache && item.is_null() == static_cast<bool>(value)) item.reject("does not fit the logical part");
  if (item.is_null()) {
    value.reset();
    return;
  }
  Inner inner = adds_cache ? *value : Inner{};
  get(from, item, inner);
  if constexpr (Shared<T>) {
    value = std::make_shared<Inner>(std::move(inner));
  } else {
    value = std::move(inner);
  }
}

template <class T>
  requires List<T> || std::is_array_v<T>
void put(const Encoder& to, const T& values) {
  to.out.list(std::size(values));
  for (const auto& value : values) put(to, value);
}
template <class T>
  requires List<T> || std::is_array_v<T>
void get(const Decoder& from, const Item& item, T& values) {
  if constexpr (GrowingList<T>) {
    if (from.part != Part::Cache) {
      values.clear();
      item.for_each([&](const Item& inner, std::size_t /*index*/) { get(from, inner, values.emplace_back()); });
      return;
    }
  }
  item.expect_size(std::size(values));
  item.for_each([&](const Item& inner, std::size_t index) { get(from, inner, values[index]); });
}

template <class M>
constexpr bool is_in(Part part) {
  return part == Part::Cache ? reaches_cache<M>() : part == Part::Whole || M::role == Role::Logical;
}

/// As keys of a map that is open.
template <HasMembers T>
void put_members(const Encoder& to, const T& value) {
  for_each_member<T>([&]<class M>(const M& member) {
    if constexpr (M::role != Role::Elsewhere) {
      if (!is_in<M>(to.part)) return;
      to.out.text(member.key);
      put(M::role == Role::Cached ? to.in(Part::Whole) : to, value.*member.pointer);
    }
  });
}
template <HasMembers T>
void get_members(const Decoder& from, Record& record, T& value) {
  for_each_member<T>([&]<class M>(const M& member) {
    if constexpr (M::role != Role::Elsewhere) {
      if (!is_in<M>(from.part)) return;
      const std::optional<Item> item =
          from.part == Part::Logical ? record.find(member.key) : record.require(member.key);
      if (item) get(M::role == Role::Cached ? from.in(Part::Whole) : from, *item, value.*member.pointer);
    }
  });
}

template <HasMembers T>
void put(const Encoder& to, const T& value) {
  to.out.begin_map();
  put_members(to, value);
  to.out.end_map();
}
template <HasMembers T>
void get(const Decoder& from, const Item& item, T& value) {
  Record record(item);
  get_members(from, record, value);
  record.finish();
}

template <>
struct Members<Transform> {
  static constexpr std::tuple list{logical("position", &Transform::position),
                                   logical("rotation", &Transform::rotation)};
};

template <>
struct Members<Pose> {
  static constexpr std::tuple list{logical("position", &Pose::position), logical("rotation", &Pose::rotation)};
};

}  // namespace snapshot
}  // namespace visviva::detail
