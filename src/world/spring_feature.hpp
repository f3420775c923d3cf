#pragma once

#include <array>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "base/copy_on_write.hpp"
#include "dynamics/rigid_system.hpp"
#include "visviva/spring.hpp"
#include "world/feature.hpp"
#include "world/spring_plan.hpp"
#include "world/spring_stepper.hpp"

namespace visviva::detail {

/// A spring between steps.
struct SpringStatus {
  Reading reading;
  /// Positive if it draws its ends together.
  double tension = 0;
  double energy = 0;
};

/// Springs act as bodies and points step. It steps after those.
class SpringFeature final : public Feature {
 public:
  SpringFeature(RigidSystem& rigid, Points& points);

  void schema(std::vector<TableInfo>& tables) const override;
  [[nodiscard]] ObjectKind kind() const override { return ObjectKind::Spring; }
  [[nodiscard]] SlotPool& slots() override { return state_.slots; }
  void configure(const WorldDef& def) override;
  [[nodiscard]] std::size_t workload() const override { return 0; }
  void prepare_step() override;
  void step(double dt, Team& team, std::vector<Event>& events) override;
  [[nodiscard]] std::shared_ptr<const void> save() const override;
  void restore(const void* saved) override;
  void hash(Hasher& hasher) const override;
  [[nodiscard]] Totals totals(std::uint32_t index, const Vec3d& about) const override;
  void draw(std::vector<DebugLine>& lines) const override;
  void depict(Drawing& drawing) const override;

  /// `objects` are what `def.between` names. These two throw `Error` before they change anything.
  SpringId add(const SpringDef& def, const std::array<ObjectId, 2>& objects, std::uint64_t serial);
  void redefine(std::uint32_t index, const SpringDef& def, const std::array<ObjectId, 2>& objects);
  void remove(std::uint32_t index);

  /// All but the name, which is the world's business.
  [[nodiscard]] SpringDef definition(std::uint32_t index) const;
  [[nodiscard]] SpringStatus status(std::uint32_t index) const;
  [[nodiscard]] std::vector<SpringId> springs_on(ObjectId object) const;
  /// Of all its springs.
  [[nodiscard]] Vec3d force_on(ObjectId object) const;

  // For the step of points.

  /// Returns a number that grows whenever the plan changes.
  std::uint64_t update_plan();
  [[nodiscard]] const SpringPlan& plan() const { return plan_; }
  [[nodiscard]] SpringStepper& stepper() { return stepper_; }
  const SpringData& operator[](std::uint32_t index) const { return state_.springs[index]; }
  [[nodiscard]] SpringRates rates(std::uint32_t index) const {
    return (*this)[index].rates(hosts_.carriers((*this)[index]));
  }

 private:
  friend struct Archivist;

  struct State {
    WorldDef world;
    SlotPool slots;
    std::vector<SpringData> springs;
    /// Each body and point with each spring on it.
    CopyOnWrite<std::set<std::pair<ObjectId, std::uint32_t>>> attachments;
  };

  [[nodiscard]] SpringId id(std::uint32_t index) const { return {index, state_.slots.generation(index)}; }
  /// With arms that reach from where the centers of mass are now.
  [[nodiscard]] SpringData current(std::uint32_t index) const;
  [[nodiscard]] double coordinate_of(const SpringData& spring) const;
  [[nodiscard]] SpringData make(const SpringDef& def, const std::array<ObjectId, 2>& objects) const;
  void attach(std::uint32_t index, const SpringData& spring);
  void detach(std::uint32_t index);
  void wake_ends(const SpringData& spring) const;

  SpringHosts hosts_;
  SpringStepper stepper_{hosts_};
  State state_;
  SpringPlan plan_;
  std::uint64_t plans_made_ = 0;
};

}  // namespace visviva::detail
