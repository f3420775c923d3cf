// The points of one island within a step.
#pragma once

#include <vector>

#include "soft/loads.hpp"
#include "soft/object.hpp"

namespace visviva::detail::soft {

struct Member {
  Object* object;
  const Model* model;
  /// Its first node.
  std::uint32_t first;
  ElasticJob job;
  /// For how many substeps the forces of bending are held.
  int bend_period;
  /// The partner that each of `job.walls` is.
  std::array<std::uint32_t, 4> walls{};

  [[nodiscard]] bool has_wall(std::uint32_t partner) const {
    return std::ranges::count(std::span(walls).first(job.wall_count), partner) != 0;
  }
};

/// A patch of a member.
struct Site {
  const Patch* patch;
  const Model* model;
  std::uint32_t member;
  /// The member's first node.
  std::uint32_t first;

  [[nodiscard]] std::uint32_t node(std::uint32_t local) const { return first + patch->points[local]; }
};

struct Swarm {
  /// Positions are measured from here, so that floats suffice anywhere in the world.
  Vec3d origin{};
  double substep = 0;
  /// Of any point, when they were last looked at.
  double top_speed = 0;
  std::vector<Member> members;
  std::vector<Site> sites;
  std::vector<Node> nodes;
  Ledger ledger;
};

/// What a search for contacts has to foresee.
struct Outlook {
  /// Points go on at their present velocities for this long.
  double time;
  /// And each strays from that by no more than this.
  double allowance;
};

}  // namespace visviva::detail::soft
