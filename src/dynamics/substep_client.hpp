#pragma once

#include <cstdint>
#include <span>

#include "base/pool.hpp"
#include "dynamics/bodies.hpp"

namespace visviva::detail {

/// One of a client's items, such as a spring, and the bodies that it acts between. `no_index` stands for the world.
/// An item that couples more than two bodies is listed once for each further body.
struct Coupling {
  std::uint32_t item;
  std::uint32_t a;
  std::uint32_t b = no_index;

  bool operator==(const Coupling&) const = default;
};

/// The bodies of a group in the middle of a step.
class GroupView {
 public:
  /// The length of a substep.
  [[nodiscard]] virtual double substep() const = 0;
  /// Of any body that one of the items couples.
  [[nodiscard]] virtual Motion motion(std::uint32_t body) const = 0;
  /// At the center of mass. Does nothing to a body that is not dynamic.
  virtual void apply_impulse(std::uint32_t body, const Vec3d& linear, const Vec3d& angular) = 0;

  // These two are for the call before the bodies move. A substep's kick is what steady forces add to a velocity over
  // all of it, and a body moves with only half of that.

  /// As `motion`, with the velocities at which the body is about to move.
  [[nodiscard]] virtual Motion mean_motion(std::uint32_t body) const = 0;
  /// As `apply_impulse`, but it counts as part of the kick.
  virtual void add_to_kick(std::uint32_t body, const Vec3d& linear, const Vec3d& angular) = 0;

 protected:
  ~GroupView() = default;
};

/// Something that acts on bodies inside the substeps, such as springs or tires, without the solver knowing what it is.
///
/// Coupled bodies share an island, so they wake, sleep and are solved together. Each call brings all of the client's
/// items in one group. Different groups may be served at once, on different threads.
class SubstepClient {
 public:
  /// In an order that depends on the world's state alone.
  [[nodiscard]] virtual std::span<const Coupling> couplings() const = 0;

  virtual void prepare(const GroupView& group, std::span<const Coupling> items) = 0;
  /// Called before and after the bodies move in each substep, to apply a force for half a substep each time.
  /// That makes velocity Verlet of it, which keeps the energy of a spring.
  virtual void substep(GroupView& group, std::span<const Coupling> items) = 0;
  virtual void finish(const GroupView& group, std::span<const Coupling> items) = 0;

 protected:
  ~SubstepClient() = default;
};

}  // namespace visviva::detail
