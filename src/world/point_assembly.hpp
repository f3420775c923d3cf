#pragma once

#include <vector>

#include "particles/point_system.hpp"
#include "world/spring_feature.hpp"

namespace visviva::detail {

/// Makes a `PointSystem` of a world's points, plain springs and interactions, and carries state in and out of it.
class PointAssembly {
 public:
  PointAssembly(const RigidState& rigid, Points& points) : rigid_(rigid), points_(points) {}

  void build(const SpringFeature& springs, const Interactions& interactions, const SimdTarget& simd);
  /// Takes the present state of points, and of the bodies that springs hold on to.
  void load(Team& team);
  /// After what the system does not move has stepped: has it go the same way again, at a steady pace.
  void retrace_others();
  void store(Team& team);

  /// `no_index` if it is not in the system.
  [[nodiscard]] std::uint32_t node_of(std::uint32_t point) const {
    return members_.contains(point) ? nodes_[point] : no_index;
  }
  [[nodiscard]] bool moves(std::uint32_t point) const {
    return members_.contains(point) && system.nodes()[nodes_[point]].inverse_mass > 0;
  }

  PointSystem system;
  /// The nodes that it moves and that have a radius.
  std::vector<std::uint32_t> solid_nodes;

 private:
  /// The end of a spring on the world, or on a body that is not dynamic.
  struct Anchor {
    std::uint32_t node;
    SpringEnd end;
  };

  void choose_members(const SpringFeature& springs, const Interactions& interactions);
  std::uint32_t node_for(const SpringEnd& end);
  [[nodiscard]] Vec3d place_of(const SpringEnd& end) const;

  const RigidState& rigid_;
  Points& points_;
  BitSet members_;
  std::vector<std::uint32_t> nodes_;
  std::vector<std::uint32_t> tethered_nodes_;
  std::vector<Anchor> anchors_;
};

}  // namespace visviva::detail
