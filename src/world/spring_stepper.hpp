#pragma once

#include <span>
#include <vector>

#include "dynamics/substep_client.hpp"
#include "springs/spring_network.hpp"
#include "world/spring_hosts.hpp"

namespace visviva::detail {

/// Acts on the points of networks around each of their substeps. Different networks may call it at once.
class NetworkWatcher {
 public:
  virtual void before_substep(std::uint32_t network, double substep) = 0;
  virtual void after_substep(std::uint32_t network, double substep) = 0;

 protected:
  ~NetworkWatcher() = default;
};

/// Takes networks through a step. One with a dynamic body goes through that body's substeps, points and all.
/// One of points alone chooses its own. Nothing here lasts from one step to the next.
class SpringStepper final : public SubstepClient {
 public:
  explicit SpringStepper(const SpringHosts& hosts) : hosts_(hosts) {}
  SpringStepper(const SpringStepper&) = delete;
  SpringStepper& operator=(const SpringStepper&) = delete;
  virtual ~SpringStepper() = default;

  /// Before bodies and points step.
  void begin(std::span<const std::uint32_t> chosen, std::span<SpringData> springs);
  /// After bodies have: steps the networks that have no dynamic one.
  void end(double dt);
  [[nodiscard]] std::span<SpringNetwork> networks() { return std::span(networks_).first(network_count_); }

  [[nodiscard]] std::span<const Coupling> couplings() const override { return couplings_; }
  void prepare(const GroupView& /*group*/, std::span<const Coupling> /*items*/) override {}
  void substep(GroupView& group, std::span<const Coupling> items) override;
  void finish(const GroupView& /*group*/, std::span<const Coupling> /*items*/) override {}

  /// Must be set before the first step.
  NetworkWatcher* watcher = nullptr;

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
  void step_alone(std::uint32_t index, double dt);

  SpringHosts hosts_;
  std::vector<Node> nodes_;
  /// The first `network_count_` are in use.
  std::vector<SpringNetwork> networks_;
  std::uint32_t network_count_ = 0;
  std::vector<std::uint32_t> without_bodies_;
  std::vector<Coupling> couplings_;
};

}  // namespace visviva::detail
