// Contacts of cloth and soft bodies with themselves and each other: points with faces, and edges with edges.
//
// A search lists all that could meet while two sites keep their courses. A listed pair is aimed whenever its sites have
// gone far enough to matter, which tells whether it is close. Only those are solved in each substep.
#pragma once

#include <vector>

#include "base/team.hpp"
#include "dynamics/rigid_state.hpp"
#include "geometry/box_tree.hpp"
#include "soft/mutual_solver.hpp"
#include "soft/pair_batch.hpp"
#include "soft/sieve.hpp"

namespace visviva::detail::soft {

class MutualContacts {
 public:
  MutualContacts(Swarm& swarm, const SimdTarget& simd)
      : swarm_(swarm), measure_(PairBatch::kernel_for(simd)), sieve_(SieveKernels::for_target(simd)), tree_(simd) {}

  /// Finds the contacts for the `interval` that begins `time` into the step. Returns the top speed of any point.
  /// If that is infinite, nothing was found.
  double look(const RigidState& state, double time, double interval, Team& team);
  void solve() { solver_.solve(swarm_, all_close_); }
  [[nodiscard]] bool idle() const { return all_close_.empty(); }

 private:
  struct Candidate {
    MutualRow row;
    /// The site that it does not belong to.
    std::uint32_t other;
    /// It is aimed when the travel of the two sites adds up to this.
    float due;
    bool close;
  };
  /// What is read of a site for each of its candidates, and so is kept apart from its course.
  struct Progress {
    /// Bounds on how far any point has gone, and will have at the next look.
    float traveled, travel;
    /// Whether its course was set at the last look.
    bool renewed;
  };
  class SiteSearch;

  void watch(std::uint32_t site, const RigidState& state);
  void survey_members();
  void place_boxes();
  [[nodiscard]] bool may_meet(std::uint32_t a, std::uint32_t b) const;
  void aim(Candidate& pair, std::uint32_t site, const PairBatch& batch, std::uint32_t lane) const;
  /// Drops the candidates that another site has sought anew, and aims those that are due. Returns whether any was
  /// either.
  bool revise(std::uint32_t site);
  void update(std::uint32_t site, const Materials& materials, std::vector<std::uint32_t>& near);

  Swarm& swarm_;
  PairBatch::Kernel measure_;
  SieveKernels sieve_;
  MutualSolver solver_;
  float time_ = 0, interval_ = 0;

  /// The boxes of the courses, in a frame that moves at `drift_`, and those that have just changed.
  BoxTree tree_;
  Vec3f drift_{};
  std::vector<BoxTree::Item> renewed_;
  /// By node of a solid's surface: a unit vector out of it. Zero for cloth, which has no inside.
  std::vector<Vec3f> outward_;
  /// By member.
  std::vector<bool> meets_itself_;

  /// These are by site. A pair belongs to the site whose course was set later, or else to the first.
  std::vector<Course> courses_;
  std::vector<Progress> progress_;
  std::vector<Aabb> boxes_;
  std::vector<std::vector<Candidate>> candidates_;
  std::vector<std::vector<const MutualRow*>> close_;

  std::vector<const MutualRow*> all_close_;
  PerWorker<std::vector<std::uint32_t>> near_;
};

}  // namespace visviva::detail::soft
