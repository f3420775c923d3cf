#pragma once

#include "collision/query_source.hpp"
#include "dynamics/rigid_state.hpp"

namespace visviva::detail {

/// Shows the rigid bodies to queries.
class BodyQueries final : public QuerySource {
 public:
  BodyQueries(const RigidState& state, const BroadPhase& broad_phase) : state_(state), broad_phase_(broad_phase) {}

  [[nodiscard]] std::optional<RawHit> cast(const RawRay& ray) const override;
  [[nodiscard]] Vec3d velocity_at(const RawHit& hit) const override;

 private:
  const RigidState& state_;
  const BroadPhase& broad_phase_;
};

}  // namespace visviva::detail
