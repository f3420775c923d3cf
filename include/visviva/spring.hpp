#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "visviva/handle.hpp"
#include "visviva/object_ref.hpp"
#include "visviva/quantity.hpp"
#include "visviva/vector.hpp"

namespace visviva {

/// Describes a spring and the damper beside it. It pulls with k (l − l₀) + c dl/dt along the line between its anchors.
/// With an `axis` it is a torsion spring instead, and does the same with an angle and a torque.
struct SpringDef {
  /// Optional, and unique among the world's objects.
  std::string name;
  /// Its ends a and b: bodies, points or the world.
  std::array<ObjectRef, 2> between;
  /// Where it holds them, in the world frame as they are now. By default their centers of mass, or the world's origin.
  std::optional<std::array<Vector3<Length>, 2>> anchors;

  std::optional<Stiffness> stiffness;
  std::optional<Damping> damping;
  /// By default the length as placed.
  std::optional<Length> rest_length;

  /// In place of a stiffness: that which makes the ends' reduced mass, or moment of inertia, swing at this frequency.
  std::optional<Frequency> frequency;
  /// In place of a damping. 1 is critical.
  std::optional<double> damping_ratio;

  /// In the world frame as the ends are now. It turns with them.
  std::optional<Vec3> axis;
  std::optional<TorsionStiffness> torsion_stiffness;
  std::optional<TorsionDamping> torsion_damping;
  /// How far b counts as turned from a, as placed. By default zero.
  std::optional<Angle> angle;
  /// By default the angle as placed.
  std::optional<Angle> rest_angle;

  std::uint64_t user_data = 0;
};

/// Refers to a spring in a world, under the same rules as `Body`.
class Spring : public detail::Handle<ObjectKind::Spring> {
 public:
  [[nodiscard]] bool exists() const;

  /// A definition that would make this spring as it is now.
  [[nodiscard]] SpringDef definition() const;
  /// Changes any fields at once, and wakes its bodies. The spring keeps its id.
  void redefine(const SpringDef& def) const;

  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::uint64_t user_data() const;
  /// Between its anchors.
  [[nodiscard]] Length length() const;
  /// Of b from a about the axis, with whole turns counted. Zero unless it is a torsion spring.
  [[nodiscard]] Angle angle() const;
  /// On b, at its anchor, damping included. Zero for a torsion spring.
  [[nodiscard]] Vector3<Force> force() const;
  /// On b, damping included. Zero unless it is a torsion spring.
  [[nodiscard]] Vector3<Torque> torque() const;
  [[nodiscard]] Energy potential_energy() const;
};

}  // namespace visviva
