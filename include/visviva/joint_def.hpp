#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "visviva/joint_value.hpp"
#include "visviva/object_ref.hpp"
#include "visviva/vector.hpp"

namespace visviva {

/// A joint's coordinate is that of b relative to a, and zero as the joint is made, unless noted here.
enum class JointType : std::uint8_t {
  Fixed,      ///< No freedom.
  Ball,       ///< Turns freely about the anchor. Its coordinate is the twist about the axis.
  Hinge,      ///< Turns about the axis. Its coordinate counts whole turns.
  Slider,     ///< Moves along the axis.
  Distance,   ///< Keeps its two anchors as far apart as they are, or within `limits`. The coordinate is the change.
  Rope,       ///< Keeps them no farther apart. The coordinate is the change in their distance.
  Universal,  ///< Turns about `axis`, fixed in a, which is its coordinate, and `second_axis`, fixed in b.
  General,    ///< Does on each of six axes what `axes` says. Its coordinate is that of the first of them.
  Gear,       ///< Between two joints with a coordinate: b's changes by `ratio` times a's.
  Pulley,     ///< A rope from b's anchor over two `pulleys` to a's. a's length + `ratio` × b's cannot grow.
};

/// Drives a coordinate at a velocity. Without a bound it is as strong as it needs to be.
struct Motor {
  JointVelocity velocity;
  std::optional<Force> max_force;
  std::optional<Torque> max_torque;
};

/// Pulls a coordinate to a target, as a spring and a damper would.
struct Servo {
  JointPosition target;
  /// Of the free swing of whatever the joint moves.
  Frequency frequency = from_si<Frequency>(10);
  double damping_ratio = 1;
  /// If given, these take the place of the two above.
  std::optional<JointStiffness> stiffness;
  std::optional<JointDamping> damping;
  std::optional<Force> max_force;
  std::optional<Torque> max_torque;
};

/// Along or about the axes of a joint's frame: x is `axis`, and y is `second_axis`.
/// Turns compose as y, then z, then x, so only the turn about z must stay within ±90°.
enum class JointAxis : std::uint8_t { X, Y, Z, TurnX, TurnY, TurnZ };

/// One axis of a general joint that is not locked.
struct FreeAxis {
  JointAxis axis = JointAxis::X;
  std::optional<std::array<JointPosition, 2>> limits;
  std::optional<Motor> motor;
  /// Also serves as a spring.
  std::optional<Servo> servo;
  JointEffort friction;
};

/// Describes a joint. Points and axes are in the world frame, with the bodies where they are when it is added.
struct JointDef {
  /// Optional, and unique among the world's objects.
  std::string name;
  JointType type = JointType::Fixed;
  /// Two bodies, or a body and the world. For a gear, two joints.
  std::array<ObjectRef, 2> between;
  /// If not given, the origin of b, or of a if b is the world.
  std::optional<Vector3<Length>> anchor;
  /// For a distance joint, a rope or a pulley: on a and on b. If not given, their centers of mass; the world's is
  /// `anchor`.
  std::optional<std::array<Vector3<Length>, 2>> anchors;
  Vec3 axis = {0, 0, 1};
  /// For a universal or a general joint. If not given, some direction at right angles to `axis`.
  std::optional<Vec3> second_axis;
  /// For a hinge or a slider: its coordinate as it is made.
  JointPosition offset;

  // These act on the coordinate.

  std::optional<std::array<JointPosition, 2>> limits;
  std::optional<Motor> motor;
  std::optional<Servo> servo;
  /// The most that dry friction resists with.
  JointEffort friction;
  /// Resists in proportion to the velocity.
  JointDamping damping;
  /// Inertia that moves with the coordinate alone, such as a geared motor's.
  JointInertia rotor_inertia;
  /// Bounds a motor or a servo that has no bound of its own.
  std::optional<JointEffort> max_effort;
  /// A motor or a servo drives it no faster. Other forces may.
  std::optional<JointVelocity> max_velocity;

  /// For a ball joint: how far b's axis may swing from a's.
  std::optional<Angle> cone;
  /// For a rope. If not given, the distance between its anchors.
  std::optional<Length> length;
  /// For a general joint. An axis that is not listed is locked.
  std::vector<FreeAxis> axes;
  /// For a gear or a pulley. Between a hinge and a slider it is in meters per radian, or its inverse.
  double ratio = 1;
  /// For a pulley: the fixed points that a's and b's ends of the rope run to.
  std::optional<std::array<Vector3<Length>, 2>> pulleys;

  /// A joint whose force or torque in a step exceeds these is removed, with a `Break` event.
  std::optional<Force> break_force;
  std::optional<Torque> break_torque;
  /// Whether the two bodies still collide with each other.
  bool collide = false;
  std::uint64_t user_data = 0;
};

struct JointState {
  JointPosition position;
  JointVelocity velocity;
};

}  // namespace visviva
