#pragma once

#include <vector>

#include "soft/body_contacts.hpp"
#include "soft/mutual_contacts.hpp"

namespace visviva::detail::soft {

/// Objects that may meet in a step, directly or through a body.
struct Island {
  /// In order of id.
  std::vector<Object*> objects;
  std::vector<ObjectId> ids;
  /// Those near them, in rising order.
  std::vector<std::uint32_t> bodies;
  std::size_t points = 0;
  /// The farthest that any point went in the step.
  double travel = 0;
  /// What touched in the step, in order of b and then of a.
  std::vector<Encounter> encounters;
  /// What the step made of those bodies.
  std::vector<Partner> partners;
};

/// Steps one island at a time. It holds only memory.
class IslandSolver {
 public:
  explicit IslandSolver(const SimdTarget& simd) : kernels_(ElasticKernels::for_target(simd)), mutual_(swarm_, simd) {}
  IslandSolver(const IslandSolver&) = delete;
  IslandSolver& operator=(const IslandSolver&) = delete;
  ~IslandSolver() = default;

  /// Changes the island's objects, but no body.
  void step(Island& island, const RigidState& state, Team& team);

 private:
  /// Some blocks of a member.
  struct Task {
    std::uint32_t member, first, end;
    /// For elements.
    ElasticPass pass;
  };

  /// Where a point was bound when contacts with bodies were last sought.
  struct Bearing {
    Vec3f shift, velocity;
  };

  /// What the last look at the points found.
  struct Lookout {
    float stray = 0, speed = 0;
  };

  [[nodiscard]] int count_substeps(const Island& island, const RigidState& state);
  void lay_out(const Island& island, const RigidState& state);
  void load(const Task& task, const Vec3f& gravity);
  /// Returns the farthest that any point went.
  float store(const Task& task, Axes locked, Extent& extent) const;
  /// Call before the objects have been given their new velocities.
  void list_encounters(Island& island, const RigidState& state) const;
  [[nodiscard]] Lookout look(double elapsed, double ahead, Team& team);
  /// These bring contacts up to date, and return for how many substeps that holds.
  int refresh_mutual(const RigidState& state, double time, Team& team);
  /// It renews the force of the air too.
  int refresh_bodies(const RigidState& state, double time, Team& team);
  /// Tells the members whether a substep renews their bending, and how far its move must look ahead for the next.
  void plan_bending(int index, int count);
  void substep(const RigidState& state, Team& team);
  template <class Visit>
  void run(const std::vector<Task>& tasks, Team& team, const Visit& visit);

  ElasticKernels kernels_;
  Swarm swarm_;
  BodyContacts bodies_{swarm_};
  MutualContacts mutual_;
  /// By member.
  std::vector<ElasticMemory> memories_;
  std::vector<Task> strain_tasks_, bend_tasks_, point_tasks_;
  std::vector<Bearing> bearings_;
  std::vector<Extent> extents_;
  std::vector<Lookout> lookouts_;
  std::vector<Vec3f> gradient_;

  bool has_mutual_ = false;
  /// The least of the members'.
  double edge_ = 0, thickness_ = 0;
  double allowance_ = 0;
  double search_time_ = 0;
  /// How far bodies have strayed since the search.
  double body_stray_ = 0;
};

}  // namespace visviva::detail::soft
