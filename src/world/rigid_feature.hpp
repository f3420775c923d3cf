#pragma once

#include "dynamics/body_queries.hpp"
#include "dynamics/rigid_system.hpp"
#include "world/feature.hpp"

namespace visviva::detail {

class RigidFeature final : public Feature {
 public:
  explicit RigidFeature(const SimdTarget& simd) : system(simd) {}

  void schema(std::vector<TableInfo>& tables) const override;
  [[nodiscard]] ObjectKind kind() const override { return ObjectKind::Body; }
  [[nodiscard]] SlotPool& slots() override { return system.state().bodies.slots; }
  void configure(const WorldDef& def) override;
  [[nodiscard]] std::size_t workload() const override { return system.workload(); }
  void step(double dt, Team& team, std::vector<Event>& events) override;
  [[nodiscard]] std::shared_ptr<const void> save() const override;
  void restore(const void* saved) override;
  void hash(Hasher& hasher) const override;
  [[nodiscard]] Totals totals(std::uint32_t index, const Vec3d& about) const override;
  void draw(std::vector<DebugLine>& lines) const override;
  void depict(Drawing& drawing) const override;
  [[nodiscard]] const QuerySource* query_source() const override { return &queries; }

  RigidSystem system;
  BodyQueries queries{system.state(), system.broad_phase()};
};

}  // namespace visviva::detail
