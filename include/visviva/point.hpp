#pragma once

#include <cstdint>
#include <string>

#include "visviva/handle.hpp"
#include "visviva/quantity.hpp"
#include "visviva/vector.hpp"

namespace visviva {

/// Describes a point mass. It has no size, touches nothing, and is integrated in double precision.
struct PointDef {
  /// Optional, and unique among the world's objects.
  std::string name;
  Mass mass = from_si<Mass>(1);
  Vector3<Length> position;
  Vector3<Speed> velocity;
  /// Acts in every step, beside gravity.
  Vector3<Force> force;
  /// A fixed point stays where it is, and can have no velocity.
  bool fixed = false;
  std::uint64_t user_data = 0;
};

/// Refers to a point mass in a world, under the same rules as `Body`.
class Point : public detail::Handle<ObjectKind::Point> {
 public:
  [[nodiscard]] bool exists() const;

  /// A definition that would make this point as it is now.
  [[nodiscard]] PointDef definition() const;
  /// Changes any fields at once. The point keeps its id.
  void redefine(const PointDef& def) const;

  [[nodiscard]] std::string name() const;
  [[nodiscard]] Mass mass() const;
  [[nodiscard]] std::uint64_t user_data() const;
  [[nodiscard]] Vector3<Length> position() const;
  [[nodiscard]] Vector3<Speed> velocity() const;
  [[nodiscard]] Vector3<Acceleration> acceleration() const;
  [[nodiscard]] Vector3<Momentum> momentum() const;
  [[nodiscard]] Energy kinetic_energy() const;
  /// In gravity, zero at the origin. Zero for a fixed point.
  [[nodiscard]] Energy potential_energy() const;

  void set_position(const Vector3<Length>& position) const;
  void set_velocity(const Vector3<Speed>& velocity) const;
  void apply_impulse(const Vector3<Momentum>& impulse) const;
};

}  // namespace visviva
