#pragma once

#include "dynamics/joint_rows.hpp"
#include "dynamics/rigid_state.hpp"

namespace visviva::detail {

/// Changes joints between steps. Each call throws `Error` before it has changed anything.
/// In a definition, `between` must hold the ids of living objects, or nothing for the world.
class JointEditor {
 public:
  explicit JointEditor(RigidState& state) : state_(state), joints_(state.joints) {}

  std::uint32_t add(const JointDef& def, std::uint64_t serial);
  void redefine(std::uint32_t joint, const JointDef& def);
  /// With the gears on it.
  void remove(std::uint32_t joint);
  void remove_all_at(std::uint32_t body);
  void wake_all_at(std::uint32_t body);
  /// Call before a body's center of mass moves by `shift` within it.
  void recenter(std::uint32_t body, const Vec3d& shift);

 private:
  [[nodiscard]] JointData place(const JointDef& def) const;
  void check_gear(const JointDef& def) const;
  void attach(std::uint32_t joint, const JointDef& def, const JointData& data, const JointRecipe& recipe);
  void write(std::uint32_t joint, const JointDef& def, const JointRecipe& recipe);
  void list(std::uint32_t joint, bool adding);
  void wake_bodies(std::uint32_t joint);
  void compact_rows();
  /// These two are in rising order.
  [[nodiscard]] std::vector<std::uint32_t> joints_at(std::uint32_t body) const;
  [[nodiscard]] std::vector<std::uint32_t> gears_on(std::uint32_t joint) const;

  RigidState& state_;
  Joints& joints_;
};

}  // namespace visviva::detail
