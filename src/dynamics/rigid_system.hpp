#pragma once

#include <vector>

#include "dynamics/body_editor.hpp"
#include "dynamics/contact_finder.hpp"
#include "dynamics/solver.hpp"
#include "dynamics/triggers.hpp"
#include "visviva/step_times.hpp"

namespace visviva::detail {

/// The rigid bodies of a world: their state, and the machinery that steps it.
class RigidSystem {
 public:
  explicit RigidSystem(const SimdTarget& simd)
      : broad_phase_(state_.proxies, simd), contact_finder_(state_, broad_phase_, simd), solver_(simd) {}
  RigidSystem(const RigidSystem&) = delete;
  RigidSystem& operator=(const RigidSystem&) = delete;

  /// The client must outlive every later step.
  void add_client(SubstepClient& client) { clients_.push_back(&client); }

  void step(Team& team);
  /// `times.finish` has all that bodies took in the last step. This moves the other phases out of it.
  void split_finish(StepTimes& times) const;
  /// Roughly how many items the next step has to visit.
  [[nodiscard]] std::size_t workload() const;

  [[nodiscard]] RigidState& state() { return state_; }
  [[nodiscard]] const RigidState& state() const { return state_; }
  void restore(const RigidState& state);
  [[nodiscard]] BodyEditor editor() { return {state_, broad_phase_}; }
  [[nodiscard]] const BroadPhase& broad_phase() const { return broad_phase_; }
  /// For a body that something else holds still. It must be awake, and have no joint or contact with a dynamic one.
  void put_to_sleep(std::uint32_t body);

 private:
  void find_contacts(Team& team);
  [[nodiscard]] bool find_coupled_sleepers();
  void act_on(const SolverReport& report);
  void remove_diverged(const SolverReport& report);
  void finish_joints(Team& team);
  void put_resting_islands_to_sleep();

  RigidState state_;
  BroadPhase broad_phase_;
  ContactFinder contact_finder_;
  JointPlan joint_plan_;
  Schedule schedule_;
  Solver solver_;
  Sweeper sweeper_{state_, broad_phase_};
  TriggerWatch triggers_;
  std::vector<SubstepClient*> clients_;
  std::vector<std::uint32_t> sleepers_;
  StepTimes times_;

  struct JointFindings {
    std::vector<std::uint32_t> broken;
    std::vector<std::uint32_t> restless;
  };
  PerWorker<JointFindings> joint_findings_;
  std::vector<std::uint32_t> merged_;
};

}  // namespace visviva::detail
