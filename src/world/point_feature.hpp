#pragma once

#include "particles/points.hpp"
#include "world/feature.hpp"

namespace visviva::detail {

class PointFeature final : public Feature {
 public:
  void schema(std::vector<TableInfo>& tables) const override;
  [[nodiscard]] ObjectKind kind() const override { return ObjectKind::Point; }
  [[nodiscard]] SlotPool& slots() override { return points.slots; }
  void configure(const WorldDef& def) override;
  [[nodiscard]] std::size_t workload() const override { return 0; }
  void step(double dt, Team& team, std::vector<Event>& events) override;
  [[nodiscard]] std::shared_ptr<const void> save() const override;
  void restore(const void* saved) override;
  void hash(Hasher& hasher) const override;
  [[nodiscard]] Totals totals(std::uint32_t index, const Vec3d& about) const override;
  void draw(std::vector<DebugLine>& lines) const override;
  void depict(Drawing& drawing) const override;

  Points points;
};

}  // namespace visviva::detail
