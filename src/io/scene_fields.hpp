#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "dynamics/body_fields.hpp"
#include "geometry/shape_fields.hpp"
#include "schema/field_table.hpp"
#include "visviva/scene.hpp"
#include "world/world_fields.hpp"

// The keys that scene files have beyond the fields of the definitions.

namespace visviva::detail {

/// The most bodies that `repeat` may bring a scene to. A slip of the finger should not use up the machine's memory.
inline constexpr int most_bodies = 2'000'000;

struct WorldKeys {
  Time duration = Scene{}.duration;
};

template <>
struct FieldTable<WorldKeys> {
  static constexpr std::string_view name = "world";
  static constexpr std::string_view help = FieldTable<WorldDef>::help;
  static constexpr auto fields = std::make_tuple(
      field("duration", &WorldKeys::duration, "How long to run, rounded to whole steps.").within(range::not_negative));
};

struct Repeat {
  std::vector<int> count;
  Vector3<Length> spacing;
};

template <>
struct FieldTable<Repeat> {
  static constexpr std::string_view name = "repeat";
  static constexpr std::string_view help = "Makes a grid of copies, named NAME[0], NAME[1] and so on.";
  static constexpr auto fields =
      std::make_tuple(field("count", &Repeat::count, "Copies along x, y and z.").within({1, most_bodies}).required(),
                      field("spacing", &Repeat::spacing, "From one copy to the next, along the world's axes.")
                          .within(range::body_position)
                          .required());
};

struct BodyKeys {
  std::optional<Repeat> repeat;
};

template <>
struct FieldTable<BodyKeys> {
  static constexpr std::string_view name = "body";
  static constexpr std::string_view help = FieldTable<BodyDef>::help;
  static constexpr auto fields = std::make_tuple(field("repeat", &BodyKeys::repeat, FieldTable<Repeat>::help));
};

/// For any kind of object that a replay shows.
template <class Def>
struct ColorKeys {
  std::optional<std::string> color;
};

template <class Def>
struct FieldTable<ColorKeys<Def>> {
  static constexpr std::string_view name = FieldTable<Def>::name;
  static constexpr std::string_view help = FieldTable<Def>::help;
  static constexpr auto fields = std::make_tuple(
      field("color", &ColorKeys<Def>::color, R"(In a replay: "#ff6347", or a name from CSS such as "tomato".)"));
};

enum class ShapeType : std::uint8_t { Sphere, Box, Capsule, Plane, Hull };

template <>
struct Choices<ShapeType> {
  static constexpr std::array names{FieldTable<Sphere>::name, FieldTable<Box>::name, FieldTable<Capsule>::name,
                                    FieldTable<Plane>::name, FieldTable<Hull>::name};
};

struct ShapeKeys {
  ShapeType type = ShapeType::Sphere;
  Vec3 scale{1, 1, 1};
  Vector3<Length> position;
  Rotation rotation;
};

template <>
struct FieldTable<ShapeKeys> {
  static constexpr std::string_view name = "shape";
  static constexpr std::string_view help = "A solid. It is scaled, then turned, then moved within its body's frame.";
  static constexpr auto fields = std::make_tuple(
      field("type", &ShapeKeys::type, "Decides the other keys.").required(),
      field("scale", &ShapeKeys::scale, "One number, or one for each axis. A sphere or capsule needs the same on all.")
          .within(range::positive),
      field("position", &ShapeKeys::position, "In the body's frame.").within(range::shape_offset),
      field("rotation", &ShapeKeys::rotation, "In the body's frame."));
};

}  // namespace visviva::detail
