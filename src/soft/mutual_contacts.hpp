// Contacts of cloth and soft bodies with themselves and each other: points with faces, and edges with edges.
//
// A search lists all that could meet before the next one. About a thousand times a second those are aimed, which keeps
// the few that are close. Only these are solved in each substep.
#pragma once

#include <vector>

#include "base/team.hpp"
#include "geometry/box_tree.hpp"
#include "soft/pair_batch.hpp"
#include "soft/swarm.hpp"

namespace visviva::detail::soft {

/// The normal points toward the first of its two parts.
struct MutualRow {
  /// A point and a face, or two edges.
  std::array<std::uint32_t, 4> nodes;
  /// Negative for the second part, so that the weighted sum of positions is their separation.
  std::array<float, 4> weights;
  Vec3f normal;
  float thickness;
  Friction friction;
  bool edges;
  bool close;
};

class MutualContacts {
 public:
  MutualContacts(Swarm& swarm, const SimdTarget& simd)
      : swarm_(swarm), measure_(PairBatch::kernel_for(simd)), tree_(simd) {}

  void search(const Materials& materials, const Outlook& outlook, Team& team);
  /// For the next `time`.
  void aim(double time, Team& team);
  void solve();
  [[nodiscard]] bool idle() const {
    return std::ranges::all_of(busy_sites_, [&](std::uint32_t site) { return close_[site].empty(); });
  }

 private:
  /// A site as a search begins.
  struct Survey {
    Aabb places, velocities;
    /// The directions of its faces, or of a rope's segments.
    std::array<Vec3f, Patch::max_faces> directions;
    std::uint32_t direction_count;
    Vec3f direction_sum;
  };
  class PairSearch;

  void survey(std::uint32_t site);
  void find_outward();
  void aim_rows(std::uint32_t site, bool edges, float time);
  [[nodiscard]] bool may_meet(std::uint32_t a, std::uint32_t b, const Outlook& outlook) const;

  Swarm& swarm_;
  PairBatch::Kernel measure_;
  BoxTree tree_;
  std::vector<BoxTree::Item> items_;
  std::vector<Survey> surveys_;
  /// By node of a solid's surface: a unit vector out of it. Zero for cloth, which has no inside.
  std::vector<Vec3f> outward_;
  /// By site, with itself and all later ones.
  std::vector<std::vector<MutualRow>> rows_;
  std::vector<std::vector<MutualRow>> close_;
  std::vector<std::uint32_t> busy_sites_;
  PerWorker<std::vector<std::uint32_t>> near_;
};

}  // namespace visviva::detail::soft
