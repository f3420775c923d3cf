#pragma once

#include "dynamics/rigid_state.hpp"

namespace visviva::detail {

/// Changes bodies between steps, and keeps pairs, contacts and sleep in step with that.
/// Each call checks its input first, and throws `Error` before it has changed anything.
class BodyEditor {
 public:
  BodyEditor(RigidState& state, BroadPhase& broad_phase) : state_(state), broad_phase_(broad_phase) {}

  std::uint32_t add(const BodyDef& def, std::uint64_t serial);
  void remove(std::uint32_t body);
  /// All but the name, which is the world's business.
  [[nodiscard]] BodyDef definition(std::uint32_t body) const;
  void redefine(std::uint32_t body, const BodyDef& def);

  /// Throws if `set_state` would.
  void check_state(std::uint32_t body, const BodyState& state) const;
  void set_state(std::uint32_t body, const BodyState& state);
  /// The body's motion, but without the velocities that it has only to reach a destination. An edit that ends the
  /// journey keeps no more than this.
  [[nodiscard]] Motion lasting_motion(std::uint32_t body) const;
  /// Keeps the body where it is.
  void set_velocity(std::uint32_t body, const Vec3d& velocity, const Vec3d& angular_velocity);
  void move_to(std::uint32_t body, const Transform& frame, double duration);

  /// For the next step. The torque is about the center of mass.
  void add_force(std::uint32_t body, const Vec3d& force, const Vec3d& torque);
  void add_impulse(std::uint32_t body, const Vec3d& linear, const Vec3d& angular);

  void set_settings(const RigidSettings& settings);
  void set_material(const MaterialDef& def);
  void set_material(const MaterialPairDef& def);

 private:
  struct Resolved {
    std::uint32_t material;
    MassProperties mass;
    std::shared_ptr<const Extras> extras;
  };

  [[nodiscard]] Resolved resolve(const BodyDef& def) const;
  void rewrite(std::uint32_t body, const BodyDef& def, const Resolved& resolved);
  void write(std::uint32_t body, const BodyDef& def, const Resolved& resolved);
  void place(std::uint32_t body, const Transform& frame);
  void renew_locks(std::uint32_t body);
  void renew_shape(std::uint32_t body);
  void drop_pairs(std::uint32_t body);
  void review_pairs(std::uint32_t body);
  void set_going(std::uint32_t body);
  [[nodiscard]] Destination* destination_of(std::uint32_t body) const;
  void forget_destination(std::uint32_t body);

  RigidState& state_;
  BroadPhase& broad_phase_;
};

}  // namespace visviva::detail
