#pragma once

#include "visviva/interaction.hpp"
#include "world/feature.hpp"

namespace visviva::detail {

class InteractionFeature final : public Feature {
 public:
  explicit InteractionFeature(Features& /*features*/) {}

  void schema(std::vector<TableInfo>& tables) const override;
  [[nodiscard]] ObjectKind kind() const override { return ObjectKind::Interaction; }
  [[nodiscard]] SlotPool& slots() override { return slots_; }
  void configure(const WorldDef& /*def*/) override {}
  [[nodiscard]] std::size_t workload() const override { return 0; }
  void step(double /*dt*/, Team& /*team*/, std::vector<Event>& /*events*/) override {}
  [[nodiscard]] std::shared_ptr<const void> save() const override { return nullptr; }
  void restore(const void* /*saved*/) override {}
  void hash(Hasher& /*hasher*/) const override {}
  [[nodiscard]] Totals totals(std::uint32_t /*index*/, const Vec3d& /*about*/) const override { return {}; }
  void draw(std::vector<DebugLine>& /*lines*/) const override {}

 private:
  SlotPool slots_;
};

}  // namespace visviva::detail
