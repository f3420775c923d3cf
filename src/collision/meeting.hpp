#pragma once

#include "collision/patch.hpp"
#include "collision/piece.hpp"

namespace visviva::detail {

/// How a body turns about its center of mass in a step.
struct Spin {
  Vec3d center;
  /// Along the axis, by the angle.
  Vec3d turn;
};

/// How two shapes are expected to move against each other in the coming step.
struct Approach {
  /// Of b, as seen from a.
  Vec3d shift;
  /// What turning and the unforeseen may add to that, in any direction.
  double margin;
  /// Of a and b, if either turns so far that its points cannot be taken to move in straight lines.
  const Spin* spins = nullptr;
  /// Neither can move along the world's z.
  bool planar = false;
};

/// Two convex pieces at one moment of a step, seen from the first: that of the higher kind, or else a.
class Meeting {
 public:
  /// They start where they are now.
  Meeting(const Piece& a, const Piece& b, ClosestFeatures& closest);

  /// Finds `separation`. `hint` is an earlier normal in the first's frame, or zero.
  void measure(const Vec3d& hint, double cutoff);
  /// Moves on to where they will touch, so that a glancing hit has its true normal and a near miss stays one.
  /// Returns false if they cannot in this step. `last_axis` is an earlier `axis`, or zero.
  bool look_ahead(const Approach& approach, const Vec3d& last_axis);
  /// Moves b along `way` until their distance has fallen to `distance`. Returns false if it does not before the share
  /// `latest`.
  bool advance_to(double distance, const Vec3d& way, double latest);
  /// Puts a patch of this moment into the world's axes, measured from a's present position, and traces its separations
  /// back to the present.
  void trace_back(Patch& patch, const Approach& approach) const;

  /// From a toward b, for a direction from the first toward the second.
  [[nodiscard]] Vec3d world_normal(const Vec3d& normal) const { return frame_.rotate(normal) * sign_; }
  /// From a's present position.
  [[nodiscard]] Vec3d world_offset(const Vec3d& point) const { return origin_ + frame_.rotate(point); }

  const bool swapped;
  const Piece& first;
  const Piece& second;
  ClosestFeatures& features;
  ConvexPair pair;
  Separation separation{};
  /// The share of the step that has passed.
  double time = 0;

  // These are set by `look_ahead`.

  /// The direction that keeps them apart best, from a toward b, and their distance along it now.
  Vec3d axis{};
  double gap = 0;
  /// Of the second against the first in the whole step, in the first's frame.
  Vec3d shift{};
  /// Points that are farther apart cannot touch in the rest of the step.
  double reach = 0;
  /// They will touch unless something changes their course.
  bool hits = false;

 private:
  [[nodiscard]] const Piece& a() const { return swapped ? second : first; }
  [[nodiscard]] const Piece& b() const { return swapped ? first : second; }
  [[nodiscard]] Vec3d local(const Vec3d& direction) const { return frame_.unrotate(direction * sign_); }
  void place(const Transform& of_a, const Transform& of_b);
  void slide(const Vec3d& way, double share);
  void part_within_plane();
  bool follow_shift(const Approach& approach, double cutoff);
  bool follow_spins(const Approach& approach, double cutoff);

  double sign_;
  Basis frame_;
  Vec3d origin_;
};

}  // namespace visviva::detail
