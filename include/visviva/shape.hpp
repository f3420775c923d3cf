#pragma once

#include <memory>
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

/// Solid below y = 0, without end. Only a static body can have one.
struct Plane {};

/// The smallest convex solid around the points.
struct Hull {
  std::vector<Vector3<Length>> points;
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
/// The constructors throw `Error` for a size that is not positive or a hull with no volume.
class Shape {
 public:
  /// Later releases add alternatives at the end.
  using Geometry = std::variant<std::monostate, Sphere, Box, Capsule, Plane, Hull>;

  /// No shape. A body with it touches nothing.
  Shape() = default;
  Shape(const Sphere& sphere);
  Shape(const Box& box);
  Shape(const Capsule& capsule);
  Shape(const Plane& plane);
  Shape(const Hull& hull);

  /// The same solid, turned and then moved within its body's frame.
  [[nodiscard]] Shape placed(const Pose& pose) const;

  [[nodiscard]] bool empty() const { return data_ == nullptr; }
  /// What it was made from. A hull keeps only its corners.
  [[nodiscard]] const Geometry& geometry() const;
  [[nodiscard]] const Pose& placement() const { return placement_; }
  /// Zero for a plane and for no shape.
  [[nodiscard]] Volume volume() const;
  [[nodiscard]] MassProperties mass_properties(Density density) const;

 private:
  friend struct detail::Access;

  std::shared_ptr<const detail::ShapeData> data_;
  Pose placement_;
};

}  // namespace visviva
