#pragma once

#include <memory>
#include <vector>

#include "base/hasher.hpp"
#include "soft/model.hpp"
#include "soft/statics.hpp"
#include "visviva/events.hpp"

namespace visviva::detail::soft {

/// An attached point.
struct Tie {
  std::uint32_t point;
  BodyId body;
  /// In the body's frame.
  Vec3d anchor;
};

/// Bounds on some positions, and on their speeds.
struct Extent {
  Vec3d low = uniform(1e300);
  Vec3d high = uniform(-1e300);
  double speed_squared = 0;

  void add(const Vec3d& position, const Vec3d& velocity) { add({position, position, dot(velocity, velocity)}); }
  void add(const Extent& other) {
    low = lower(low, other.low);
    high = upper(high, other.high);
    // Written so that a NaN stays.
    if (other.speed_squared > speed_squared || std::isnan(other.speed_squared)) speed_squared = other.speed_squared;
  }
  [[nodiscard]] Aabb box(double padding) const { return Aabb::around(low - uniform(padding), high + uniform(padding)); }
};

/// A cloth or a soft body: all that steers its future.
struct Object {
  std::shared_ptr<const Model> model;
  std::vector<Vec3d> positions, velocities;
  Rotations rotations;
  std::vector<Tie> ties;
  /// With bodies, and with cloth and soft bodies of lower id. It is b, and they are in order of a.
  std::vector<Contact> contacts;
  Extent extent;
  /// How long it has been slow.
  double rest_time = 0;
  bool asleep = false;
  /// While it is asleep: a hash of what was around it, and the sleeping bodies that it touches.
  std::uint64_t surroundings = 0;
  std::vector<BodyId> borne;

  /// Call after editing positions or velocities. Pins, and all points along locked axes, lose their velocity.
  void settle(Axes locked);
  /// Lets velocities decay for `time`: all of them if it is `held`, and otherwise those against its rigid motion.
  /// Motion along `support`, a unit vector or zero, counts as deformation: the ground stands still.
  void damp(double time, bool held, const Vec3d& support);
  /// How far beyond its extent it may touch anything in a step, unless it is struck.
  [[nodiscard]] double reach(double step, const Vec3d& gravity) const {
    return 1.5 * step * (std::sqrt(extent.speed_squared) + length(gravity) * step) + model->mutual_radius + model->edge;
  }
  [[nodiscard]] Vec3d center_of_mass() const;
  /// That of the nearest point.
  [[nodiscard]] Vec3d velocity_near(const Vec3d& place) const;
  [[nodiscard]] double volume() const;
  void hash(Hasher& hasher) const;
};

/// All objects of one kind.
struct Store {
  SlotPool slots;
  std::vector<Object> objects;
};

}  // namespace visviva::detail::soft
