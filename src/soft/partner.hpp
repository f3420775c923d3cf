// Bodies take their step first. An island then follows each body near it along that step, substep by substep, and keeps
// what its own impulses change apart. That change is handed to the body at the end.
#pragma once

#include <vector>

#include "dynamics/rigid_system.hpp"

namespace visviva::detail::soft {

class Partner {
 public:
  Partner(const RigidState& state, std::uint32_t index, const Vec3d& origin);

  /// Puts it where it is as the substep at `time` begins.
  void place(double time, double substep);
  /// Lets what it stands on take up the impulses so far.
  void steady();
  /// Call after the impulses of each substep.
  void finish_substep(double substep);
  void hand_over(RigidSystem& rigid) const;

  // "Local" is the island's frame, with the body where its own step left it.

  [[nodiscard]] Vec3f to_local(const Vec3f& point) const {
    return moves ? to_float(end_center_ + axes_.unrotate(to_double(point) - center_)) : point;
  }
  [[nodiscard]] Vec3f from_local(const Vec3d& point) const {
    return to_float(center_ + axes_.rotate(point - end_center_));
  }
  [[nodiscard]] Vec3f turn_to_local(const Vec3f& vector) const {
    return moves ? to_float(axes_.unrotate(to_double(vector))) : vector;
  }
  [[nodiscard]] Vec3f turn_from_local(const Vec3f& vector) const {
    return moves ? to_float(axes_.rotate(to_double(vector))) : vector;
  }
  [[nodiscard]] Vec3f velocity_at(const Vec3f& point) const {
    if (!moves) return {};
    return to_float(velocity_ + kick_ + cross(spin_ + angular_kick_, to_double(point) - center_));
  }
  /// As its own step began.
  [[nodiscard]] Vec3d first_velocity_at(const Vec3d& point) const {
    return mean_velocity_ - acceleration_ * (step_ / 2) + cross(spin_, point - end_center_);
  }
  /// Of any part of it.
  [[nodiscard]] double top_speed() const { return top_speed_; }
  /// How far its turning may take a point at `point` from a straight path, in `time`, if that moves at `speed`.
  [[nodiscard]] float swerve(const Vec3f& point, float speed, double time) const;
  /// The speed along a unit vector that a unit impulse along it gives a point.
  [[nodiscard]] float mobility(const Vec3f& point, const Vec3f& direction) const {
    return dynamic ? static_cast<float>(mobility_at(to_double(point) - center_, to_double(direction))) : 0;
  }
  void push(const Vec3f& point, const Vec3f& impulse) {
    if (dynamic) push_at(to_double(point) - center_, to_double(impulse));
  }

  /// Call when contacts have been sought.
  void mark_course() { marked_kick_ = kick_, marked_angular_kick_ = angular_kick_; }
  /// How fast impulses since then have made any part of it stray.
  [[nodiscard]] double straying() const {
    return length(kick_ - marked_kick_) + length(angular_kick_ - marked_angular_kick_) * radius_;
  }

  std::uint32_t body;
  bool dynamic;
  bool moves;
  bool touched = false;
  /// Its surface velocity, locally.
  Vec3f belt{};

 private:
  /// A contact with something that cannot give way, without which a light body would be pressed into the ground.
  struct Brace {
    Vec3d arm, normal;
    double friction;
    /// The impulse that the body's own step left it with, for each second.
    double load;
    double gap;
    double impulse = 0;
    Vec3d drag{};
  };

  void find_braces(const RigidState& state);
  [[nodiscard]] double mobility_at(const Vec3d& arm, const Vec3d& direction) const {
    const Vec3d lever = cross(arm, direction);
    return dot(scale(inverse_mass_, direction), direction) + dot(inverse_inertia_ * lever, lever);
  }
  void push_at(const Vec3d& arm, const Vec3d& impulse) {
    kick_ += scale(inverse_mass_, impulse);
    angular_kick_ += inverse_inertia_ * cross(arm, impulse);
    touched = true;
  }

  double step_;
  double substep_ = 0;
  double radius_;
  Vec3d inverse_mass_{};
  Sym3<double> inverse_inertia_{};
  double damping_ = 0, angular_damping_ = 0;
  std::vector<Brace> braces_;
  // Its own step.
  Vec3d end_center_;
  Vec3d mean_velocity_{}, acceleration_{}, spin_{};
  // What the island adds.
  Vec3d kick_{}, angular_kick_{}, shift_{}, turn_{};
  Vec3d marked_kick_{}, marked_angular_kick_{};
  // Now.
  Vec3d center_;
  Vec3d velocity_{};
  double top_speed_ = 0;
  Basis axes_{no_rotation};
};

}  // namespace visviva::detail::soft
