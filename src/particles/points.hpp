#pragma once

#include <optional>
#include <vector>

#include "base/copy_on_write.hpp"
#include "base/pool.hpp"
#include "particles/ball.hpp"
#include "particles/drag.hpp"
#include "particles/vector_array.hpp"
#include "visviva/point.hpp"

namespace visviva::detail {

struct FlightKernels;

/// Point masses, in double precision. It is flat arrays, so a copy is a snapshot.
class Points {
 public:
  /// What only edits change.
  struct Setup {
    Ball ball;
    Vec3d force{};
    double charge = 0;
    Damping linear_drag;
    double drag_coefficient = 0;
    std::optional<Area> drag_area;
    bool fixed = true;
    std::uint64_t user_data = 0;
  };

  /// These two throw `Error` before they change anything.
  std::uint32_t add(const PointDef& def, const Materials& materials, std::uint64_t serial);
  void redefine(std::uint32_t point, const PointDef& def, const Materials& materials);
  void remove(std::uint32_t point);
  /// All but the name, which is the world's business.
  [[nodiscard]] PointDef definition(std::uint32_t point, const Materials& materials) const;
  void configure(const Vec3d& gravity, Axes locked);

  /// Throws `Error` unless the point can be given that state.
  void check_state(std::uint32_t point, const PointState& state) const;
  void set_motion(std::uint32_t point, const Vec3d& position, const Vec3d& velocity) {
    position_.set(point, position);
    velocity_.set(point, velocity);
  }
  /// For a state that has been checked.
  void set_state(std::uint32_t point, const PointState& state) {
    set_motion(point, raw(state.position), locked_.drop(raw(state.velocity)));
  }
  /// Moves a run of points as their steady forces alone would; see `Fall`.
  /// Returns whether all of them are still within the range of numbers.
  bool fall(std::uint32_t run, double duration, double lead, const FlightKernels& kernels);
  [[nodiscard]] std::uint32_t run_count() const { return size_of(unusual_); }

  [[nodiscard]] PointId id(std::uint32_t point) const { return {point, slots.generation(point)}; }
  [[nodiscard]] Vec3d position(std::uint32_t point) const { return position_[point]; }
  [[nodiscard]] Vec3d velocity(std::uint32_t point) const { return velocity_[point]; }
  /// From gravity and its steady force.
  [[nodiscard]] Vec3d acceleration(std::uint32_t point) const { return acceleration_[point]; }
  [[nodiscard]] const Setup& setup(std::uint32_t point) const { return (*setup_)[point]; }
  /// Zero for a fixed point, which takes no part in totals of momentum and energy.
  [[nodiscard]] double moving_mass(std::uint32_t point) const {
    return setup(point).fixed ? 0 : setup(point).ball.mass;
  }
  /// In air of unit density.
  [[nodiscard]] Drag drag(std::uint32_t point) const;
  [[nodiscard]] const Vec3d& gravity() const { return gravity_; }
  [[nodiscard]] Axes locked() const { return locked_; }

  /// The free points that have a radius, and those that have drag.
  [[nodiscard]] const BitSet& solid() const { return solid_; }
  [[nodiscard]] const BitSet& dragged() const { return dragged_; }
  /// Grows with each edit of more than positions, velocities and steady forces.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  SlotPool slots;

 private:
  void write(std::uint32_t point, const PointDef& def, std::uint32_t material);
  void update_acceleration(std::uint32_t point);

  Vec3d gravity_{};
  Axes locked_;
  VectorArray position_;
  VectorArray velocity_;
  VectorArray acceleration_;
  /// For each run, a bit for each slot whose acceleration is not that of gravity.
  std::vector<std::uint64_t> unusual_;
  CopyOnWrite<std::vector<Setup>> setup_;
  BitSet solid_;
  BitSet dragged_;
  std::uint64_t revision_ = 0;
};

}  // namespace visviva::detail
