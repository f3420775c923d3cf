#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "visviva/body_def.hpp"
#include "visviva/events.hpp"
#include "visviva/handle.hpp"
#include "visviva/pose.hpp"

namespace visviva {

/// Refers to a rigid body in a world. Copies refer to the same body. Once the body or its world is gone, every call
/// but `id` and `exists` throws `Error`. Every edit wakes the body and whatever rests on it.
///
/// As with a pointer, a const handle can change its body. Such a call needs the world to itself.
class Body : public detail::Handle<ObjectKind::Body> {
 public:
  [[nodiscard]] bool exists() const;

  // What it is

  /// A definition that would make this body as it is now.
  [[nodiscard]] BodyDef definition() const;
  /// Changes any fields at once. The body keeps its id.
  void redefine(const BodyDef& def) const;

  [[nodiscard]] std::string name() const;
  [[nodiscard]] BodyType type() const;
  [[nodiscard]] Shape shape() const;
  [[nodiscard]] std::uint64_t user_data() const;
  /// Given or derived. A static or kinematic body has one too, though nothing can push it.
  [[nodiscard]] Mass mass() const;
  [[nodiscard]] MassProperties mass_properties() const;

  /// A body that becomes static stops.
  void set_type(BodyType type) const;
  void set_shape(const Shape& shape) const;
  void set_material(const std::string& material) const;
  void set_mass(Mass mass) const;
  void set_gravity_scale(double scale) const;
  void set_collides(bool collides) const;
  void set_layers(std::uint32_t layers, std::uint32_t mask) const;
  void set_surface_velocity(const Vector3<Speed>& velocity) const;
  /// Sets the definition's `force`, which acts in every step.
  void set_constant_force(const Vector3<Force>& force) const;
  /// Sets the definition's `torque`, which acts in every step.
  void set_constant_torque(const Vector3<Torque>& torque) const;
  void set_damping(Frequency linear, Frequency angular) const;

  // Where it is

  [[nodiscard]] BodyState state() const;
  [[nodiscard]] Pose pose() const;
  [[nodiscard]] Vector3<Length> position() const;
  [[nodiscard]] Rotation rotation() const;
  /// In the world frame.
  [[nodiscard]] Vector3<Length> center_of_mass() const;
  /// Between the last two steps, by the time that `World::advance` had left over. For drawing.
  [[nodiscard]] Pose interpolated_pose() const;

  /// Teleports it: nothing on the way is hit.
  void set_pose(const Pose& pose) const;
  /// Teleports it.
  void set_position(const Vector3<Length>& position) const;
  /// Turns it at once.
  void set_rotation(const Rotation& rotation) const;
  /// Moves a kinematic body at a steady rate so that it reaches `target` after the next step, and stops there.
  void move_to(const Pose& target) const;
  /// The same over `duration`, rounded to whole steps.
  void move_to(const Pose& target, Time duration) const;

  // How it moves. Results are in the world frame.

  /// Of the center of mass.
  [[nodiscard]] Vector3<Speed> velocity() const;
  [[nodiscard]] Vector3<AngularSpeed> angular_velocity() const;
  /// Of the body's material at `point`, which is given in `frame`.
  [[nodiscard]] Vector3<Speed> velocity_at(const Vector3<Length>& point, Frame frame = Frame::World) const;
  /// The mean over the last step.
  [[nodiscard]] Vector3<Acceleration> acceleration() const;
  [[nodiscard]] Vector3<AngularAcceleration> angular_acceleration() const;

  void set_velocity(const Vector3<Speed>& velocity, Frame frame = Frame::World) const;
  void set_angular_velocity(const Vector3<AngularSpeed>& velocity, Frame frame = Frame::World) const;

  // Momentum and energy. All are zero for a body that is not dynamic.

  [[nodiscard]] Vector3<Momentum> momentum() const;
  /// About the center of mass.
  [[nodiscard]] Vector3<AngularMomentum> angular_momentum() const;
  /// About a point of the world.
  [[nodiscard]] Vector3<AngularMomentum> angular_momentum(const Vector3<Length>& about) const;
  [[nodiscard]] Energy kinetic_energy() const;
  /// In gravity, zero with the center of mass at the origin.
  [[nodiscard]] Energy potential_energy() const;
  /// Done so far by the forces and torques that were applied or defined. Gravity, contacts and impulses do not count.
  [[nodiscard]] Energy applied_work() const;
  /// The mean rate of that work over the last step.
  [[nodiscard]] Power applied_power() const;

  // Pushing a dynamic body. `frame` holds for the vector and the point alike.

  /// A force or torque acts throughout the next step, and is then forgotten.
  void apply_force(const Vector3<Force>& force, Frame frame = Frame::World) const;
  void apply_force_at(const Vector3<Force>& force, const Vector3<Length>& point, Frame frame = Frame::World) const;
  void apply_torque(const Vector3<Torque>& torque, Frame frame = Frame::World) const;
  /// An impulse changes the velocity at once.
  void apply_impulse(const Vector3<Momentum>& impulse, Frame frame = Frame::World) const;
  void apply_impulse_at(const Vector3<Momentum>& impulse, const Vector3<Length>& point,
                        Frame frame = Frame::World) const;
  void apply_angular_impulse(const Vector3<AngularMomentum>& impulse, Frame frame = Frame::World) const;

  // Contacts and sleep

  /// What it touched in the last step. This body is `b` in each, so `force` is the force on it.
  [[nodiscard]] std::vector<Contact> contacts() const;
  /// How much of its shape is under water.
  [[nodiscard]] Volume submerged_volume() const;
  /// Only a dynamic body sleeps.
  [[nodiscard]] bool asleep() const;
  void wake() const;
};

}  // namespace visviva
