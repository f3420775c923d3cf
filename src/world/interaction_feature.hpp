#pragma once

#include "particles/interactions.hpp"
#include "world/feature.hpp"

namespace visviva::detail {

/// It only holds them. They act as points step.
class InteractionFeature final : public Feature {
 public:
  InteractionFeature(const Points& points, const SimdTarget& simd) : points_(points), simd_(simd) {}

  void schema(std::vector<TableInfo>& tables) const override;
  [[nodiscard]] ObjectKind kind() const override { return ObjectKind::Interaction; }
  [[nodiscard]] SlotPool& slots() override { return all.slots; }
  void configure(const WorldDef& /*def*/) override {}
  [[nodiscard]] std::size_t workload() const override { return 0; }
  void step(double /*dt*/, Team& /*team*/, std::vector<Event>& /*events*/) override {}
  [[nodiscard]] std::shared_ptr<const void> save() const override;
  void restore(const void* saved) override;
  void hash(Hasher& hasher) const override;
  [[nodiscard]] Totals totals(std::uint32_t index, const Vec3d& about) const override;
  void draw(std::vector<DebugLine>& /*lines*/) const override {}

  Interactions all;

 private:
  const Points& points_;
  const SimdTarget& simd_;
};

}  // namespace visviva::detail
