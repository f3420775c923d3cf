#pragma once

#include <vector>

#include "dynamics/rigid_state.hpp"
#include "particles/ball.hpp"

namespace visviva::detail {

/// A box along the world's axes.
struct Zone {
  Vec3d low{};
  Vec3d high{};

  /// All that a ball may touch on a straight way, or within `margin` of it.
  static Zone along(const Vec3d& from, const Vec3d& to, double margin) {
    return {lower(from, to) - uniform(margin), upper(from, to) + uniform(margin)};
  }
  [[nodiscard]] Zone merged(const Zone& other) const { return {lower(low, other.low), upper(high, other.high)}; }
};

/// How a body's surface moves at one place and moment.
struct SurfaceMotion {
  /// From the body's center of mass.
  Vec3d arm{};
  /// The velocity at which it changes its place, and that which it has. Impacts and conveyors make them differ.
  Vec3d drift{};
  Vec3d velocity{};
  Vec3d acceleration{};
};

/// The bodies, as they moved through the step that has just been solved. Several threads may read it at once.
class Scenery {
 public:
  Scenery(const RigidState& state, const BroadPhase& broad_phase) : state_(state), broad_phase_(broad_phase) {}

  /// Call once bodies have stepped.
  void survey();

  [[nodiscard]] const RigidState& state() const { return state_; }
  [[nodiscard]] bool empty() const { return state_.bodies.slots.live().count() == 0; }
  /// The room that a ball needs for a leg.
  [[nodiscard]] Zone zone_of(const Leg& leg, double radius) const;
  /// Lists the bodies that may have been in the zone, in rising order.
  void find_near(const Zone& zone, std::vector<std::uint32_t>& bodies) const;
  [[nodiscard]] bool may_meet(std::uint32_t body, const Layering& layering, const Zone& zone) const;
  /// Drops the legs that come near no body. `ball_of` takes a leg's index, and `near` is only room.
  void keep_threatened(std::vector<Leg>& legs, FunctionRef<Ball(std::uint32_t)> ball_of,
                       std::vector<std::uint32_t>& near) const;

  // These take a share of the step.

  [[nodiscard]] Vec3d center(std::uint32_t body, double share) const;
  [[nodiscard]] Transform shape_pose(std::uint32_t body, double share) const;
  /// Where a ball with that velocity touches it.
  [[nodiscard]] SurfaceMotion surface(std::uint32_t body, double share, const Vec3d& place, const Vec3d& normal,
                                      const Vec3d& ball_velocity) const;

  /// In the whole step: along the axis by the angle, and the most that this moved any part of it.
  [[nodiscard]] Vec3d turn(std::uint32_t body) const;
  [[nodiscard]] double sweep(std::uint32_t body) const {
    return state_.bodies.moving(body) ? state_.bodies.travel[body].last_sweep : 0;
  }

 private:
  [[nodiscard]] double travel(std::uint32_t body) const;

  const RigidState& state_;
  const BroadPhase& broad_phase_;
  double longest_travel_ = 0;
};

}  // namespace visviva::detail
