// Where each site is bound. Contacts between two sites are sought for as long as both will keep to their courses, and
// again when either has left its own. So the corner of a cloth that whips about costs nothing in the rest of it.
#pragma once

#include "soft/swarm.hpp"

namespace visviva::detail::soft {

static_assert(Patch::max_points == block_size);

/// The points of a site. The first fills the lanes that are left over.
struct Track {
  V3<Lanes> place, velocity;
};

/// Times count from the start of the step.
struct Course {
  IndexLanes nodes;
  /// As they were at the last look, and at `since`.
  Track present, planned;
  float since, until;
  /// No point strays further from its planned straight line.
  float allowance;
  /// The same for the line of its present velocity.
  float slack;
  /// The top speed of its points.
  float speed;
  /// The mean of its points' planned velocities.
  Vec3f drift;
  /// The directions of its faces, or of a rope's segments, differ from this unit vector by no more than `spread`.
  Vec3f axis;
  float spread;

  /// Call once `present` is up to date. It will hold for at least `least` and at most `most`.
  void renew(const Site& site, float time, float least, float most, float gravity);
  /// Holds the site for as long as the course does, as seen from a frame that moves at `velocity`.
  [[nodiscard]] Aabb box(const Site& site, const Vec3f& velocity) const;
  /// Unit vectors along which the parts of the site are well apart.
  [[nodiscard]] std::array<Vec3f, 4> axes_for(const Patch& patch) const;
  /// Joined faces that all look much the same way cannot meet until they have folded (Volino and Magnenat-Thalmann).
  [[nodiscard]] bool is_flat_with(const Course& other) const {
    const float apart = length(axis - other.axis);
    return std::max(spread, other.spread) < 1.1F && apart < 1.4F && spread + apart + other.spread < 2;
  }
};

inline Vec3f unit_or_zero(const Vec3f& a) {
  const float size = length(a);
  return size > 1e-18F ? a * (1 / size) : Vec3f{};
}

}  // namespace visviva::detail::soft
