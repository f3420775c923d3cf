#pragma once

#include <span>
#include <utility>
#include <vector>

#include "particles/flight_kernels.hpp"
#include "particles/integrators.hpp"
#include "world/point_assembly.hpp"
#include "world/tethered_points.hpp"

namespace visviva::detail {

/// Takes points through a step. Each goes one of three ways: under steady forces alone it falls in closed form, in a
/// spring network it is tethered, and any other is in the system that the world's integrator solves.
class PointStepper {
 public:
  struct Divergence {
    PointId point;
    Blame blame = Blame::Unknown;
  };

  PointStepper(RigidSystem& rigid, Points& points, SpringFeature& springs, const Interactions& interactions,
               const SimdTarget& simd);

  /// Call after a restore, which rewinds the revisions by which it notices edits.
  void invalidate() { stale_ = true; }

  void prepare();
  [[nodiscard]] std::size_t workload() const;
  /// Before bodies step.
  void open(double time, Team& team);
  /// After they have. Points that diverge are listed, and not yet removed.
  void step(Team& team, std::vector<Event>& events);

  /// In the last step. In order of blame, so that the first is the likeliest to have taken the others with it.
  [[nodiscard]] std::span<const Divergence> diverged() const { return diverged_; }

  WorldDef world;
  PointContacts contacts;
  LawFailure failure;

 private:
  /// A worker's memory.
  struct Room {
    std::vector<Leg> legs;
    std::vector<Leg> threatened;
    std::vector<std::uint32_t> near;
    /// Points that may have diverged.
    std::vector<std::uint32_t> suspects;
  };

  /// What the assembly was built for.
  struct Basis {
    std::uint64_t points = 0;
    std::uint64_t interactions = 0;
    std::uint64_t springs = 0;
    bool air = false;

    bool operator==(const Basis&) const = default;
  };

  void fall(Team& team);
  void fall_run(std::uint32_t run, Room& room);
  void integrate(Team& team);
  bool collide_nodes(const Interval& interval, Team& team);
  void sift(Room& room) const;
  /// In order of index, since each may push a body that the next one meets. Returns those that were changed.
  std::span<const Leg> collide_threatened();
  [[nodiscard]] bool pulls_tethered() const;
  void measure_pulls(double time, Team& team);
  [[nodiscard]] Vec3d pull_on(std::uint32_t point) const;
  void find_diverged();

  RigidSystem& rigid_;
  Points& points_;
  SpringFeature& springs_;
  const Interactions& interactions_;
  const SimdTarget& simd_;
  Basis basis_;
  bool stale_ = true;
  double time_ = 0;

  FlightKernels kernels_;
  Scenery scenery_;
  PointAssembly assembly_;
  Integration integration_;
  TetheredPoints tethered_;
  BallCollider collider_;
  PerWorker<Room> rooms_;
  std::vector<Leg> legs_;
  /// Of the solid nodes: their motion as the substep began, and their acceleration by the loads of contacts.
  std::vector<PointMotion> starts_;
  std::vector<Vec3d> supports_;
  PointSystem::Vectors pulls_;
  std::vector<std::uint32_t> suspects_;
  std::vector<Divergence> diverged_;
};

}  // namespace visviva::detail
