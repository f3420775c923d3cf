#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "visviva/quantity.hpp"
#include "visviva/rotation.hpp"
#include "visviva/shape.hpp"
#include "visviva/vector.hpp"

namespace visviva {

enum class BodyType : std::uint8_t {
  Dynamic,    ///< Moved by forces and contacts.
  Static,     ///< Never moves.
  Kinematic,  ///< Moves as told, and pushes dynamic bodies without being pushed.
};

inline constexpr std::uint32_t all_layers = 0xFFFFFFFF;

/// Describes a rigid body. Vectors are in the world frame unless they say otherwise.
struct BodyDef {
  /// Optional, and unique among the world's objects.
  std::string name;
  BodyType type = BodyType::Dynamic;
  /// A dynamic body with no shape needs `mass` and `inertia`.
  Shape shape;
  /// The name of one of the world's materials.
  std::string material = "default";
  /// If not given, the shape's volume times the material's density.
  std::optional<Mass> mass;
  /// Moments about the principal axes, through the center of mass. If not given, those of the uniform solid.
  std::optional<Vector3<MomentOfInertia>> inertia;
  /// Turns the body's own x, y and z into the axes of `inertia`. It counts only with that.
  Rotation principal_axes;
  /// In the body's frame. If not given, the shape's centroid.
  std::optional<Vector3<Length>> center_of_mass;
  /// Of the body's frame.
  Vector3<Length> position;
  Rotation rotation;
  /// Of the center of mass.
  Vector3<Speed> velocity;
  Vector3<AngularSpeed> angular_velocity;
  /// Acts on the center of mass in every step.
  Vector3<Force> force;
  Vector3<Torque> torque;
  /// Left alone, velocity decays as exp(−damping × time).
  Frequency linear_damping;
  Frequency angular_damping;
  double gravity_scale = 1;
  /// For drag in air and water. If not given, a typical value for its shape.
  std::optional<double> drag_coefficient;
  /// The area that the coefficient refers to. If not given, that which its shape shows to the flow.
  std::optional<Area> drag_area;
  /// Whether it is kept from moving along, and from turning about, the world's x, y and z.
  std::array<bool, 3> lock_position{};
  std::array<bool, 3> lock_rotation{};
  bool collides = true;
  /// A trigger stops nothing, and raises events as bodies enter and leave its shape.
  bool trigger = false;
  /// A bit for each layer that it is on. Two bodies meet only if each is on a layer in the other's `mask`.
  std::uint32_t layers = 1;
  std::uint32_t mask = all_layers;
  /// Makes it a conveyor: its surface drags others along as if it moved so. In the body's frame.
  Vector3<Speed> surface_velocity;
  /// Makes it a one-way platform, which stops only what comes from the side that this points to. In the body's frame.
  std::optional<Vec3> one_way;
  std::uint64_t user_data = 0;
};

/// Where a body is and how it moves, for reading and writing many at once.
struct BodyState {
  Vector3<Length> position;
  Rotation rotation;
  Vector3<Speed> velocity;
  Vector3<AngularSpeed> angular_velocity;
};

}  // namespace visviva
