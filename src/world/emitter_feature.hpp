#pragma once

#include <vector>

#include "particles/cloud_stepper.hpp"
#include "world/feature.hpp"

namespace visviva::detail {

class EmitterFeature final : public Feature {
 public:
  EmitterFeature(const RigidSystem& rigid, const SimdTarget& simd)
      : scenery_(rigid.state(), rigid.broad_phase()), stepper_(scenery_, simd) {}

  void schema(std::vector<TableInfo>& tables) const override;
  [[nodiscard]] ObjectKind kind() const override { return ObjectKind::Emitter; }
  [[nodiscard]] SlotPool& slots() override { return state_.slots; }
  void configure(const WorldDef& def) override;
  [[nodiscard]] std::size_t workload() const override;
  void open_step(double time, Team& /*team*/) override { start_time_ = time; }
  void step(double dt, Team& team, std::vector<Event>& events) override;
  [[nodiscard]] std::shared_ptr<const void> save() const override;
  void restore(const void* saved) override;
  void hash(Hasher& hasher) const override;
  [[nodiscard]] Totals totals(std::uint32_t /*index*/, const Vec3d& /*about*/) const override { return {}; }
  void draw(std::vector<DebugLine>& lines) const override;
  void depict(Drawing& drawing) const override;

  /// These two throw `Error` before they change anything.
  EmitterId add(const EmitterDef& def, std::uint64_t serial);
  void redefine(std::uint32_t index, const EmitterDef& def);
  void remove(std::uint32_t index);

  const ParticleCloud& operator[](std::uint32_t index) const { return state_.clouds[index]; }

 private:
  friend struct Archivist;

  struct State {
    SlotPool slots;
    std::vector<ParticleCloud> clouds;
  };

  [[nodiscard]] EmitterId id(std::uint32_t index) const { return {index, state_.slots.generation(index)}; }

  State state_;
  Scenery scenery_;
  CloudStepper stepper_;
  double start_time_ = 0;
};

}  // namespace visviva::detail
