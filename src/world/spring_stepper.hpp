#pragma once

#include <span>
#include <vector>

#include "dynamics/rigid_state.hpp"
#include "dynamics/substep_client.hpp"
#include "particles/points.hpp"
#include "springs/spring_network.hpp"

namespace visviva::detail {

/// What springs hold on to.
struct SpringHosts {
  RigidState& rigid;
  Points& points;

  [[nodiscard]] Carrier carrier(ObjectId object) const;
  [[nodiscard]] Carriers carriers(const SpringData& spring) const {
    return {carrier(spring.ends[0].object), carrier(spring.ends[1].object)};
  }
  /// In the object's own frame.
  [[nodiscard]] Vec3d center_of_mass(ObjectId object) const {
    return object.kind == ObjectKind::Body ? rigid.bodies.setup[object.index].center_of_mass : Vec3d{};
  }
};

/// Takes springs through a step. A network with a dynamic body goes through that body's substeps, points and all.
/// One of points alone chooses its own. Nothing here lasts from one step to the next.
class SpringStepper final : public SubstepClient {
 public:
  explicit SpringStepper(const SpringHosts& hosts) : hosts_(hosts) {}
  SpringStepper(const SpringStepper&) = delete;
  SpringStepper& operator=(const SpringStepper&) = delete;
  virtual ~SpringStepper() = default;

  /// Before bodies and points step.
  void begin(const BitSet& live, std::span<SpringData> springs);
  /// After they have: replaces the free flight of the points on springs. Those that have diverged are removed.
  void end(double dt, std::vector<Event>& events);

  [[nodiscard]] std::span<const Coupling> couplings() const override { return couplings_; }
  void prepare(const GroupView& /*group*/, std::span<const Coupling> /*items*/) override {}
  void substep(GroupView& group, std::span<const Coupling> items) override;
  void finish(const GroupView& /*group*/, std::span<const Coupling> /*items*/) override {}

 private:
  /// A body or point, in the search for networks.
  struct Node {
    std::uint32_t parent = no_index;
    std::uint32_t network = no_index;
    std::uint32_t mover = no_index;
  };

  /// `no_index` unless the object is movable.
  [[nodiscard]] std::uint32_t node_of(ObjectId object) const;
  std::uint32_t root_of(std::uint32_t node);
  void enlist(SpringData& spring);
  void couple(std::uint32_t network);
  void step_alone(SpringNetwork& network, double dt) const;

  SpringHosts hosts_;
  std::vector<Node> nodes_;
  /// The first `network_count_` are in use.
  std::vector<SpringNetwork> networks_;
  std::uint32_t network_count_ = 0;
  std::vector<std::uint32_t> without_bodies_;
  std::vector<Coupling> couplings_;
};

}  // namespace visviva::detail
