#pragma once

#include "dynamics/rigid_system.hpp"
#include "world/feature.hpp"

namespace visviva::detail {

/// Joints are stepped and saved with the rigid bodies. This is the rest of what a world needs of them.
class JointFeature final : public Feature {
 public:
  explicit JointFeature(RigidSystem& system) : state_(system.state()) {}

  void schema(std::vector<TableInfo>& tables) const override;
  [[nodiscard]] ObjectKind kind() const override { return ObjectKind::Joint; }
  [[nodiscard]] SlotPool& slots() override { return state_.joints.slots; }
  void configure(const WorldDef& /*def*/) override {}
  [[nodiscard]] std::size_t workload() const override { return 0; }
  void step(double /*dt*/, Team& /*team*/, std::vector<Event>& /*events*/) override {}
  [[nodiscard]] std::shared_ptr<const void> save() const override { return nullptr; }
  void restore(const void* /*saved*/) override {}
  void hash(Hasher& hasher) const override;
  [[nodiscard]] Totals totals(std::uint32_t index, const Vec3d& about) const override;
  void draw(std::vector<DebugLine>& lines) const override;
  void depict(Drawing& drawing) const override;

 private:
  RigidState& state_;
};

}  // namespace visviva::detail
