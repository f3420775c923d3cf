#pragma once

#include <span>
#include <utility>
#include <vector>

#include "base/disjoint_sets.hpp"
#include "particles/pace.hpp"
#include "world/spring_hosts.hpp"

namespace visviva::detail {

/// Which springs are plain forces for the points' integrator, and which go into networks: those connected to a dynamic
/// body or to a spring that no substep resolves. All of it follows from the world's state.
class SpringPlan {
 public:
  /// Call after any change to springs or to the world's settings.
  void invalidate() { stale_ = true; }
  /// Returns whether it had to plan anew.
  bool update(const SpringHosts& hosts, const BitSet& live, std::span<SpringData> springs, const WorldDef& world);

  std::vector<std::uint32_t> plain;
  std::vector<std::uint32_t> networked;
  /// The free points that networks move.
  BitSet tethered;
  /// Of the plain springs.
  Pace pace;

 private:
  /// The sums over a point's springs, for each unit of its mass.
  struct Load {
    double stiffness = 0;
    double damping = 0;
    /// For the root of a set.
    bool networked = false;
  };

  [[nodiscard]] bool is_current(const SpringHosts& hosts) const;
  void sum_loads(const SpringHosts& hosts, const BitSet& live, std::span<const SpringData> springs);
  [[nodiscard]] Pace pace_of(const std::array<std::uint32_t, 2>& points) const;

  bool stale_ = true;
  std::uint64_t points_revision_ = 0;
  /// Each body at the end of a spring, and whether it was dynamic.
  std::vector<std::pair<std::uint32_t, bool>> bodies_;
  DisjointSets sets_;
  std::vector<Load> loads_;
};

}  // namespace visviva::detail
