#pragma once

#include <cstdint>
#include <string>

#include "visviva/handle.hpp"
#include "visviva/joint_def.hpp"

namespace visviva {

/// Refers to a joint in a world, under the same rules as `Body`. It is removed along with either of its bodies.
class Joint : public detail::Handle<ObjectKind::Joint> {
 public:
  [[nodiscard]] bool exists() const;

  /// As it was last given, with `between` as ids.
  [[nodiscard]] JointDef definition() const;
  /// Changes any fields at once. The joint keeps its frames and its zero, unless its type, bodies, anchors or axes
  /// change; then it is made anew where the bodies now are.
  void redefine(const JointDef& def) const;

  [[nodiscard]] std::string name() const;
  [[nodiscard]] JointType type() const;
  [[nodiscard]] std::uint64_t user_data() const;

  // These change the definition's fields of the same name.
  void set_limits(const std::optional<std::array<JointPosition, 2>>& limits) const;
  void set_motor(const std::optional<Motor>& motor) const;
  void set_servo(const std::optional<Servo>& servo) const;
  /// Acts on the coordinate throughout the next step, and is then forgotten.
  void apply_effort(JointEffort effort) const;

  /// Of the coordinate. Zero for a fixed joint. For a gear or a pulley, how far it is out of step or slack.
  [[nodiscard]] JointPosition position() const;
  [[nodiscard]] JointVelocity velocity() const;
  /// Of any axis of the joint's frame.
  [[nodiscard]] JointState state(JointAxis axis) const;

  /// On b, in the world frame, as the mean of the last step. The torque is about b's anchor.
  [[nodiscard]] Vector3<Force> force() const;
  [[nodiscard]] Vector3<Torque> torque() const;
  /// The part of those that acts along the coordinate.
  [[nodiscard]] JointEffort effort() const;
  /// Where the anchors on a and on b are now.
  [[nodiscard]] std::array<Vector3<Length>, 2> anchors() const;
};

}  // namespace visviva
