#pragma once

#include <array>
#include <vector>

#include "base/linear.hpp"
#include "base/pool.hpp"
#include "dynamics/locks.hpp"
#include "visviva/point.hpp"

namespace visviva::detail {

/// Vectors stored by component, so that a loop over points runs on vector instructions.
class VectorArray {
 public:
  Vec3d operator[](std::uint32_t index) const { return {axes[0][index], axes[1][index], axes[2][index]}; }
  void set(std::uint32_t index, const Vec3d& value) {
    for (int axis = 0; axis < 3; ++axis) grow_to(axes[axis], index) = component(value, axis);
  }

  std::array<std::vector<double>, 3> axes;
};

/// Point masses, in double precision. It is flat arrays, so a copy is a snapshot.
class Points {
 public:
  /// These two throw `Error` before they change anything.
  std::uint32_t add(const PointDef& def, std::uint64_t serial);
  void redefine(std::uint32_t point, const PointDef& def);
  void remove(std::uint32_t point);
  /// All but the name, which is the world's business.
  [[nodiscard]] PointDef definition(std::uint32_t point) const;
  void configure(const Vec3d& gravity, Axes locked);

  /// One step of velocity Verlet. Returns the points that have left the range of numbers.
  std::vector<std::uint32_t> step(double dt);
  /// For a point that further forces have moved. Returns whether it is still within the range of numbers.
  [[nodiscard]] bool set_motion(std::uint32_t point, const Vec3d& position, const Vec3d& velocity);

  [[nodiscard]] PointId id(std::uint32_t point) const { return {point, slots.generation(point)}; }
  [[nodiscard]] Vec3d position(std::uint32_t point) const { return position_[point]; }
  [[nodiscard]] Vec3d velocity(std::uint32_t point) const { return velocity_[point]; }
  [[nodiscard]] Vec3d acceleration(std::uint32_t point) const { return acceleration_[point]; }
  /// Zero for a fixed point, which takes no part in totals of momentum and energy.
  [[nodiscard]] double moving_mass(std::uint32_t point) const { return setup_[point].fixed ? 0 : setup_[point].mass; }
  [[nodiscard]] const Vec3d& gravity() const { return gravity_; }
  [[nodiscard]] Axes locked() const { return locked_; }

  SlotPool slots;

 private:
  struct Setup {
    double mass = 0;
    Vec3d force{};
    bool fixed = true;
    std::uint64_t user_data = 0;
  };

  void write(std::uint32_t point, const PointDef& def);
  void update_acceleration(std::uint32_t point);

  Vec3d gravity_{};
  Axes locked_;
  VectorArray position_;
  VectorArray velocity_;
  VectorArray acceleration_;
  std::vector<Setup> setup_;
};

}  // namespace visviva::detail
