#pragma once

#include <cstdint>

#include "visviva/quantity.hpp"
#include "visviva/rotation.hpp"
#include "visviva/vector.hpp"

namespace visviva {

/// Whose axes a vector or point is given in: the world's, or those that move with an object.
enum class Frame : std::uint8_t { World, Local };

/// Where a local frame is in the world, and how it is turned.
struct Pose {
  Vector3<Length> position{};
  Rotation rotation{};

  [[nodiscard]] Vector3<Length> point_to_world(const Vector3<Length>& local) const {
    return position + rotation * local;
  }
  [[nodiscard]] Vector3<Length> point_to_local(const Vector3<Length>& world) const {
    return rotation.inverse() * (world - position);
  }

  /// For directions, velocities, forces and anything else that turns with the frame but has no place.
  template <class Q = double>
  [[nodiscard]] Vector3<Q> direction_to_world(const Vector3<Q>& local) const {
    return rotation * local;
  }
  template <class Q = double>
  [[nodiscard]] Vector3<Q> direction_to_local(const Vector3<Q>& world) const {
    return rotation.inverse() * world;
  }

  /// The world's pose as seen from the local frame.
  [[nodiscard]] Pose inverse() const { return {point_to_local({}), rotation.inverse()}; }

  /// The pose in the world of `child`, which is given in the frame of `parent`.
  friend Pose operator*(const Pose& parent, const Pose& child) {
    return {parent.point_to_world(child.position), parent.rotation * child.rotation};
  }
  friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

}  // namespace visviva
