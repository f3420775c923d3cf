#pragma once

#include "collision/query_source.hpp"
#include "dynamics/rigid_state.hpp"

namespace visviva::detail {

/// Shows the rigid bodies to queries.
class BodyQueries final : public QuerySource {
 public:
  BodyQueries(const RigidState& state, const BroadPhase& broad_phase) : state_(state), broad_phase_(broad_phase) {}

  void cast_ray(const Vec3d& origin, const Vec3d& direction, HitSearch& search) const override;

 private:
  [[nodiscard]] bool sees(const HitSearch& search, std::uint32_t body) const;
  [[nodiscard]] Vec3d surface_velocity(std::uint32_t body, const Vec3d& position, const Vec3d& normal) const;

  const RigidState& state_;
  const BroadPhase& broad_phase_;
};

}  // namespace visviva::detail
