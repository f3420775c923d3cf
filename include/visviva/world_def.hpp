#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "visviva/quantity.hpp"
#include "visviva/vector.hpp"

namespace visviva {

enum class WorldPlane : std::uint8_t { XY };

/// How points are moved under their forces. Bodies have a solver of their own.
enum class Integrator : std::uint8_t {
  Verlet,             ///< Velocity Verlet: second order, and symplectic.
  SemiImplicitEuler,  ///< First order, and symplectic.
  RungeKutta4,        ///< Fourth order. Energy drifts slowly.
  Symplectic4,        ///< Fourth order, and symplectic.
  DormandPrince,      ///< Fifth order. It divides each step as `WorldDef::tolerance` needs.
};

struct WorldDef {
  std::string name;
  Vector3<Acceleration> gravity = {{}, from_si<Acceleration>(-9.80665), {}};
  /// The time that one `World::step` covers.
  Time step = from_si<Time>(1.0 / 60);
  /// Solver passes in a step, 1 to 1024. If not given, each island of touching bodies gets as many as its load needs.
  std::optional<int> substeps;
  /// Whether bodies that have come to rest stop being simulated until something disturbs them.
  bool sleep = true;
  /// Makes the world 2D: no body or point moves along z, or turns about x or y. Such velocities are dropped.
  std::optional<WorldPlane> plane;
  /// Impacts slower than this do not bounce.
  Speed bounce_threshold = from_si<Speed>(0.1);
  Integrator integrator = Integrator::Verlet;
  /// For `DormandPrince`: the error allowed in a point's position and velocity, as a share of its way and its speed.
  double tolerance = 1e-9;
  std::uint64_t user_data = 0;
};

}  // namespace visviva
