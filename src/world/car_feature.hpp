#pragma once

#include "dynamics/body_queries.hpp"
#include "dynamics/rigid_system.hpp"
#include "vehicle/car_substep.hpp"
#include "vehicle/survey.hpp"
#include "visviva/car.hpp"
#include "world/feature.hpp"

namespace visviva::detail {

/// A car is a body that stands in for it, and wheels that act on that in its substeps.
class CarFeature final : public Feature, SubstepClient {
 public:
  CarFeature(RigidSystem& rigid, BodyQueries& queries);

  void schema(std::vector<TableInfo>& tables) const override;
  [[nodiscard]] ObjectKind kind() const override { return ObjectKind::Car; }
  [[nodiscard]] SlotPool& slots() override { return state_.slots; }
  void configure(const WorldDef& /*def*/) override {}
  [[nodiscard]] std::size_t workload() const override;
  void open_step(double time, Team& team) override;
  void step(double dt, Team& team, std::vector<Event>& events) override;
  [[nodiscard]] std::shared_ptr<const void> save() const override;
  void restore(const void* saved) override;
  void hash(Hasher& hasher) const override;
  [[nodiscard]] Totals totals(std::uint32_t index, const Vec3d& about) const override;
  void draw(std::vector<DebugLine>& lines) const override;
  void depict(Drawing& drawing) const override;

  /// These check their input first, and throw `Error` before they have changed anything.
  CarId add(const CarDef& def, std::uint64_t serial);
  void redefine(std::uint32_t index, const CarDef& def);
  void set_controls(std::uint32_t index, const Controls& controls);
  void remove(std::uint32_t index);

  const CarState& operator[](std::uint32_t index) const { return state_.cars[index]; }
  /// All but the name, which is the world's business.
  [[nodiscard]] CarDef definition(std::uint32_t index) const;

 private:
  friend struct Archivist;

  struct State {
    SlotPool slots;
    std::vector<CarState> cars;
  };
  struct Scratch {
    CarSubstep substep;
    bool stepped = false;
  };

  [[nodiscard]] std::span<const Coupling> couplings() const override { return couplings_; }
  void prepare(const GroupView& group, std::span<const Coupling> items) override;
  void substep(GroupView& group, std::span<const Coupling> items) override;
  void finish(const GroupView& group, std::span<const Coupling> items) override;

  [[nodiscard]] CarId id(std::uint32_t index) const { return {index, state_.slots.generation(index)}; }
  /// Finds the footings of some cars.
  void survey(Team& team, FunctionRef<bool(std::uint32_t)> is_due);

  RigidSystem& rigid_;
  BodyQueries& queries_;
  State state_;
  /// One for each wheel.
  std::vector<Coupling> couplings_;
  std::vector<Scratch> scratch_;
  std::vector<std::uint32_t> due_;
  PerWorker<Survey> surveys_;
};

}  // namespace visviva::detail
