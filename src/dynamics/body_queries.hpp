#pragma once

#include "collision/proximity.hpp"
#include "collision/query_source.hpp"
#include "dynamics/rigid_state.hpp"
#include "dynamics/stand_ins.hpp"

namespace visviva::detail {

/// Shows the rigid bodies to queries.
class BodyQueries final : public QuerySource {
 public:
  BodyQueries(const RigidState& state, const BroadPhase& broad_phase) : state_(state), broad_phase_(broad_phase) {}

  void cast_ray(const Vec3d& origin, const Vec3d& direction, HitSearch& search) const override;
  void cast_shape(const Collider& shape, const Vec3d& direction, HitSearch& search) const override;
  void find_overlaps(const Collider& shape, HitSearch& search) const override;
  void find_closest(const Collider& shape, HitSearch& search) const override;
  /// On one body, nearest to another. Both have shapes. Nothing for two planes.
  [[nodiscard]] std::optional<RawHit> find_closest(std::uint32_t on, std::uint32_t to) const;

  /// Of a body that has a shape.
  [[nodiscard]] Collider collider(std::uint32_t body) const {
    return {*data_of(state_.bodies.shape[body]), state_.bodies.shape_pose[body]};
  }
  /// A hit on the body, which is the proximity's a.
  [[nodiscard]] RawHit describe(std::uint32_t body, const Proximity& proximity, double distance) const;
  [[nodiscard]] Vec3d surface_velocity(std::uint32_t body, const Vec3d& position, const Vec3d& normal) const;

  StandIns stand_ins;

 private:
  [[nodiscard]] ObjectId object_of(std::uint32_t body) const { return stand_ins.unmask(state_.bodies.id(body)); }
  [[nodiscard]] bool sees(const HitSearch& search, std::uint32_t body) const;
  [[nodiscard]] std::vector<std::uint32_t> seen_near(const Collider& shape, double range,
                                                     const HitSearch& search) const;

  const RigidState& state_;
  const BroadPhase& broad_phase_;
};

}  // namespace visviva::detail
