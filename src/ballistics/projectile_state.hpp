#pragma once

#include <memory>
#include <optional>

#include "ballistics/flight.hpp"
#include "dynamics/bodies.hpp"
#include "visviva/shape.hpp"

namespace visviva::detail {

/// What no step changes about a projectile. Snapshots share it.
struct ProjectileBuild {
  /// Its name, position, velocity and spin are kept elsewhere.
  ProjectileDef def;
  Airframe airframe;
  Shape ball;
  std::uint32_t material;

  [[nodiscard]] double mass() const { return to_si(def.mass); }
  /// That of a solid ball.
  [[nodiscard]] double inertia() const { return 0.4 * mass() * airframe.radius * airframe.radius; }
};

/// Where a projectile sticks.
struct Lodging {
  BodyId body;
  /// In the body's own frame.
  Vec3d anchor{};
  /// The force with which a dynamic body is expected to hold it up in the next step.
  Vec3d support{};
};

struct ProjectileState {
  std::shared_ptr<const ProjectileBuild> build;
  Vec3d position{};
  Vec3d velocity{};
  Vec3d spin{};
  /// When the last step began.
  Vec3d last_position{};
  /// Its body may have been removed since.
  std::optional<Lodging> lodging;

  [[nodiscard]] bool is_lodged(const Bodies& bodies) const {
    return lodging && bodies.slots.holds(lodging->body.index, lodging->body.generation);
  }
};

}  // namespace visviva::detail
