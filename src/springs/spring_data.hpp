// One spring: what is kept of it, and what follows from that and the state of its ends.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "dynamics/bodies.hpp"
#include "visviva/ids.hpp"

namespace visviva::detail {

/// What an end of a spring is fastened to. It has no mass if it cannot be moved, and no moments if it cannot be turned.
struct Carrier {
  Motion motion;
  Inertia inertia;

  [[nodiscard]] bool movable() const { return inertia.mass > 0; }
  [[nodiscard]] bool turnable() const { return inertia.moments.x > 0 && inertia.locks.rotation.bits != Axes::all; }
  [[nodiscard]] bool shiftable() const { return movable() && inertia.locks.position.bits != Axes::all; }
};

using Carriers = std::array<Carrier, 2>;

struct SpringEnd {
  /// Of no kind for the world.
  ObjectId object;
  /// In the object's own frame, which unlike its center of mass no edit can shift within it.
  Vec3d anchor{};
  /// From the center of mass to the anchor, in that frame.
  Vec3d arm{};
  /// Undoes the rotation that the object had when the spring was placed.
  Quatd unplace = no_rotation;
};

/// The rate of a coordinate is linear · (v_b − v_a) + angular_b · ω_b − angular_a · ω_a.
struct Gradient {
  Vec3d linear{};
  Vec3d angular_a{};
  Vec3d angular_b{};

  [[nodiscard]] double rate(const Motion& a, const Motion& b) const {
    return dot(linear, b.velocity - a.velocity) + dot(angular_b, b.angular_velocity) -
           dot(angular_a, a.angular_velocity);
  }
};

struct Reading {
  /// A length or an angle.
  double coordinate = 0;
  Gradient gradient;
};

struct SpringRates {
  double stiffness = 0;
  double damping = 0;
};

struct SpringData {
  std::array<SpringEnd, 2> ends;
  bool torsion = false;
  /// A unit vector in the world frame, and the angle about it, as placed.
  Vec3d axis{};
  double placed_angle = 0;
  double rest = 0;
  /// As given: these are a frequency and a damping ratio if the flags say so.
  SpringRates given;
  bool by_frequency = false;
  bool by_ratio = false;
  std::uint64_t user_data = 0;

  /// As last measured. It holds the count of whole turns.
  double coordinate = 0;
  /// The force or torque of the last kick, from which the next implicit one starts.
  double tension = 0;
  /// After a step in which it was stiff, the stretch that the solved force stands for. The measured one will not do:
  /// a great stiffness would turn the least error in it into a great force.
  std::optional<double> solved_stretch;

  [[nodiscard]] Reading measure(const Motion& a, const Motion& b) const;
  [[nodiscard]] SpringRates rates(const Carriers& carriers) const;
  /// The axis as it has turned with one end.
  [[nodiscard]] Vec3d axis_on(std::size_t end, const Motion& motion) const {
    return rotate(motion.pose.rotation * ends[end].unplace, axis);
  }
};

}  // namespace visviva::detail
