#pragma once

#include "character/surroundings.hpp"

namespace visviva::detail {

/// The geometry of getting about: sliding along walls, taking steps and finding ground. It changes nothing.
class Walker {
 public:
  /// Where a move ended, and what it ran into that was no ground.
  struct Move {
    Vec3d feet;
    std::vector<Obstacle> blocks;
  };

  Walker(const Surroundings& around, double step_height, double max_slope);

  /// Goes a level way from its ground, over steps of bodies that are `firm`, and stays on the ground if it can.
  [[nodiscard]] Vec3d walk(Vec3d feet, Obstacle ground, const Vec3d& way, BodyFilter firm) const;
  /// Goes a level way. It follows ground that rises, and takes anything steeper for an upright wall.
  [[nodiscard]] Move stride(const Vec3d& feet, const Vec3d& way) const;
  /// Goes in any direction, along whatever is in the way.
  [[nodiscard]] Move glide(const Vec3d& feet, const Vec3d& shift, BodyFilter wanted) const;
  /// Glides down until it comes to ground.
  [[nodiscard]] Move fall(const Vec3d& feet, double depth) const;
  /// Goes down to ground that is within a step, after a level move of `stride`. Stays where it is if there is none.
  [[nodiscard]] Vec3d cling(const Vec3d& feet, double stride) const;
  /// Leaves the `firm` bodies that it is in by the shortest way, but never passes through those that are `fixed`.
  [[nodiscard]] Vec3d escape(Vec3d feet, BodyFilter firm, BodyFilter fixed) const;

  /// Which of the things that it touches it stands on.
  [[nodiscard]] std::optional<Obstacle> ground_among(std::span<const Obstacle> touches) const;
  [[nodiscard]] std::optional<Obstacle> ground_at(const Vec3d& feet) const;

 private:
  [[nodiscard]] double rise(const Vec3d& normal) const { return dot(normal, figure_.up); }
  [[nodiscard]] bool is_gentle(const Vec3d& normal) const { return rise(normal) >= least_rise_; }
  [[nodiscard]] bool is_walkable(const Obstacle& obstacle) const;
  [[nodiscard]] bool is_step(const Obstacle& obstacle) const;
  [[nodiscard]] bool is_footing(const Obstacle& obstacle) const { return is_walkable(obstacle) || is_step(obstacle); }
  [[nodiscard]] Vec3d pace(const Vec3d& feet, const Obstacle& ground, const Vec3d& way, BodyFilter firm) const;
  [[nodiscard]] std::optional<Vec3d> climb(const Vec3d& feet, const Obstacle& ground, const Vec3d& way) const;
  [[nodiscard]] Vec3d unbury(const Vec3d& feet, BodyFilter fixed) const;
  template <class Stops>
  [[nodiscard]] Move glide_until(const Vec3d& feet, const Vec3d& shift, BodyFilter wanted, const Stops& stops) const;

  const Surroundings& around_;
  const Figure& figure_;
  /// With a little to spare, so that a step of just the given height counts.
  double step_height_;
  /// The cosine of the steepest slope, and its tangent.
  double least_rise_;
  double steepest_;
};

}  // namespace visviva::detail
