#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "visviva/pose.hpp"
#include "visviva/quantity.hpp"
#include "visviva/vector.hpp"

namespace visviva {

namespace detail {
struct Access;
struct ShapeData;
}  // namespace detail

struct Sphere {
  Length radius = from_si<Length>(0.5);
};

struct Box {
  /// Full lengths of the edges.
  Vector3<Length> size = {from_si<Length>(1), from_si<Length>(1), from_si<Length>(1)};
};

/// Lies along y.
struct Capsule {
  Length radius = from_si<Length>(0.5);
  /// Between the centers of the two caps.
  Length length = from_si<Length>(1);
};

/// Lies along y.
struct Cylinder {
  Length radius = from_si<Length>(0.5);
  Length length = from_si<Length>(1);
};

/// Has its base at y = −length / 2 and its tip at y = length / 2.
struct Cone {
  Length radius = from_si<Length>(0.5);
  Length length = from_si<Length>(1);
};

/// Solid below y = 0, without end. Only a static body can have one.
struct Plane {};

/// The smallest convex solid around the points.
struct Hull {
  std::vector<Vector3<Length>> points;
};

/// A surface of triangles, which may be concave, open or in several pieces. Both sides of it collide.
/// If it is closed, or nearly so, it has the mass of the volume inside.
struct Mesh {
  std::vector<Vector3<Length>> points;
  /// Indices of points, best counter-clockwise from outside.
  std::vector<std::array<std::uint32_t, 3>> triangles;
  /// Names of the world's materials. An empty name stands for the body's.
  std::vector<std::string> materials;
  /// For each triangle, an index into `materials`. If empty, all have the body's material.
  std::vector<std::uint32_t> triangle_materials;
};

/// Ground, whose height at x = i × cell and z = j × cell is `heights[i][j]`. A dynamic body cannot have one.
/// Each cell is two triangles, which meet on the diagonal from (i + 1, j) to (i, j + 1). It collides only from above.
struct HeightField {
  std::vector<std::vector<Length>> heights;
  Length cell = from_si<Length>(1);
  /// Names of the world's materials. An empty name stands for the body's.
  std::vector<std::string> materials;
  /// For each cell, an index into `materials`. If empty, all have the body's material.
  std::vector<std::vector<std::uint32_t>> cell_materials;
};

class Shape;

/// Several shapes as one. Where parts overlap, the mass of both counts.
struct Compound {
  /// Each `placed` where it belongs.
  std::vector<Shape> parts;
  /// For each part, the name of a material, or an empty one for the body's. If empty, all have the body's.
  std::vector<std::string> materials;
};

/// How a solid resists being pushed and turned.
struct MassProperties {
  Mass mass;
  /// In the frame of the body that has the shape.
  Vector3<Length> center_of_mass;
  /// Moments about the principal axes, through the center of mass.
  Vector3<MomentOfInertia> inertia;
  /// Turns x, y and z into the principal axes.
  Rotation principal_axes;
};

/// An immutable solid. Copies share their data, between bodies and between worlds.
/// The constructors throw `Error` for a size that is not positive, a hull with no volume or an index out of range.
class Shape {
 public:
  /// Later releases add alternatives at the end.
  using Geometry =
      std::variant<std::monostate, Sphere, Box, Capsule, Cylinder, Cone, Plane, Hull, Mesh, HeightField, Compound>;

  /// No shape. A body with it touches nothing.
  Shape() = default;
  Shape(const Sphere& sphere);
  Shape(const Box& box);
  Shape(const Capsule& capsule);
  Shape(const Cylinder& cylinder);
  Shape(const Cone& cone);
  Shape(const Plane& plane);
  Shape(const Hull& hull);
  Shape(Mesh mesh);
  Shape(HeightField field);
  Shape(Compound compound);

  /// The same solid, turned and then moved within its body's frame.
  [[nodiscard]] Shape placed(const Pose& pose) const;
  /// Stretched along the axes of its body's frame, placement included. A negative factor mirrors it.
  /// A sheared box, or a round shape that is no longer round, becomes a hull with the right volume. A height field
  /// whose cells are no longer square, or that is turned over, becomes a mesh.
  [[nodiscard]] Shape scaled(const Vec3& scale) const;
  [[nodiscard]] Shape scaled(double scale) const;

  [[nodiscard]] bool empty() const { return data_ == nullptr; }
  /// What it was made from. A hull keeps only its corners.
  [[nodiscard]] const Geometry& geometry() const;
  [[nodiscard]] const Pose& placement() const { return placement_; }
  /// Zero for a plane, a height field, an open mesh and no shape.
  [[nodiscard]] Volume volume() const;
  [[nodiscard]] MassProperties mass_properties(Density density) const;

 private:
  friend struct detail::Access;

  std::shared_ptr<const detail::ShapeData> data_;
  Pose placement_;
};

}  // namespace visviva
