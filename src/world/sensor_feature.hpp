#pragma once

#include <mutex>

#include "sensors/instrument.hpp"
#include "world/feature.hpp"

namespace visviva::detail {

/// Sensors only watch, so they have no part in a step, in the totals or in the hash.
class SensorFeature final : public Feature {
 public:
  explicit SensorFeature(Features& features);

  void schema(std::vector<TableInfo>& tables) const override;
  [[nodiscard]] ObjectKind kind() const override { return ObjectKind::Sensor; }
  [[nodiscard]] SlotPool& slots() override { return state_.slots; }
  void configure(const WorldDef& /*def*/) override {}
  [[nodiscard]] std::size_t workload() const override { return 0; }
  void step(double /*dt*/, Team& /*team*/, std::vector<Event>& /*events*/) override {}
  [[nodiscard]] std::shared_ptr<const void> save() const override;
  void restore(const void* saved) override;
  void hash(Hasher& /*hasher*/) const override {}
  [[nodiscard]] Totals totals(std::uint32_t /*index*/, const Vec3d& /*about*/) const override { return {}; }
  void draw(std::vector<DebugLine>& lines) const override;
  void depict(Drawing& drawing) const override;

  /// These two enclose all else of a step. Each takes the time as it is then.
  void before_step(double time, Team& team);
  void after_step(double time, Team& team);

  SensorId add(SensorModel model, double time, std::uint64_t serial);
  void redefine(std::uint32_t index, SensorModel model, double time);
  void remove(std::uint32_t index);
  [[nodiscard]] std::vector<SensorId> mounted_on(ObjectId object) const;

  void measure(std::uint32_t index, double time, Team& team);
  /// Takes the first look of a sensor that is new, and then gives its state. Several threads may call at once.
  const SensorState& read(std::uint32_t index, double time, Team& team, std::mutex& team_mutex);

  [[nodiscard]] const SensorModel& model(std::uint32_t index) const { return *state_.sensors[index].model; }
  [[nodiscard]] Transform pose(std::uint32_t index) const;

 private:
  friend struct Archivist;

  struct State {
    SlotPool slots;
    std::vector<SensorState> sensors;
  };

  [[nodiscard]] SensorId id(std::uint32_t index) const { return {index, state_.slots.generation(index)}; }
  [[nodiscard]] Instrument instrument(std::uint32_t index, Team& team);
  void open_view(double step);

  Features& features_;
  State state_;
  SensorView view_;
  std::vector<const QuerySource*> others_;
  /// By index.
  std::vector<std::shared_ptr<Photo>> spares_;
  bool noted_poses_ = false;
  /// Guards the first look, which a const call may cause.
  mutable std::mutex mutex_;
};

}  // namespace visviva::detail
