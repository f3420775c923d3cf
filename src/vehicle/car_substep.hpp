#pragma once

#include <vector>

#include "dynamics/rigid_state.hpp"
#include "dynamics/screw.hpp"
#include "dynamics/substep_client.hpp"
#include "vehicle/tire.hpp"

namespace visviva::detail {

/// Takes one car through the substeps of a step. Nothing here lasts from one step to the next.
///
/// Each substep starts from the forces of the last, and corrects them once. For that a wheel is given only its share of
/// the chassis's mass, so that together they cannot overshoot.
class CarSubstep {
 public:
  void begin(const RigidState& rigid, CarState& car);
  /// Call before and after each move.
  void advance(GroupView& group);
  /// Puts the wheels where the last move has left them.
  void end(const GroupView& group);

 private:
  /// A wheel on the ground.
  struct Stance {
    bool touches = false;
    /// Its body is not static.
    bool ground_moves = false;
    Transform ground_pose;
    /// From the center of mass of the chassis to the contact.
    Vec3d arm{};
    Vec3d normal{}, along{}, across{}, axle{};
    /// Of the angle between the normal and the suspension.
    double cosine = 1;
    /// The velocity that the contact gains for each N s, if all wheels push alike.
    double normal_mobility = 0, level_mobility = 0;

    [[nodiscard]] Vec3d force_of(const WheelData& wheel) const {
      return normal * wheel.load + along * wheel.tire.force.along + across * wheel.tire.force.across;
    }
  };

  void open(GroupView& group);
  void place(const GroupView& group, const Transform& chassis);
  void sense(const GroupView& group, const Motion& chassis, std::size_t index);
  void bear(double substep, std::size_t index);
  /// Adds `sign` times the wheels' present forces to the ground, and returns their impulse on the chassis.
  Screw exert(GroupView& group, double sign) const;
  void hold_still(const GroupView& group);

  const RigidState* rigid_ = nullptr;
  CarState* car_ = nullptr;
  Vec3d mobility_{};
  Sym3<double> inverse_inertia_{};
  /// Of the chassis as the substep began.
  Transform pose_;
  bool opened_ = false;
  std::vector<Stance> stances_;
  std::vector<WheelSolver> solvers_;
};

}  // namespace visviva::detail
