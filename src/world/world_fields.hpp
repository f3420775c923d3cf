#pragma once

#include "dynamics/locks.hpp"
#include "schema/validate.hpp"
#include "visviva/world_def.hpp"

namespace visviva::detail {

/// Those that the world gives every body and point.
inline Locks locks_of(const WorldDef& def) { return def.plane ? xy_plane_locks : Locks{}; }

template <>
struct Choices<WorldPlane> {
  static constexpr std::array<std::string_view, 1> names{"xy"};
};

template <>
struct Choices<Integrator> {
  static constexpr std::array<std::string_view, 5> names{"verlet", "semi-implicit-euler", "rk4", "symplectic4",
                                                         "dormand-prince"};
};

template <>
struct FieldTable<WorldDef> {
  using Def = WorldDef;
  static constexpr std::string_view name = "world";
  static constexpr std::string_view help = "Settings that hold for everything.";
  static constexpr auto fields = std::make_tuple(
      name_field<Def>(),
      field("gravity", &Def::gravity, "The acceleration of free fall.").within(range::plus_or_minus(1e15)),
      field("step", &Def::step, "The time that one step covers.").within({1e-18, 1e18}),
      field("substeps", &Def::substeps, "Solver passes in a step. If not given, as many as each island's load needs.")
          .within({1, 1024}),
      field("sleep", &Def::sleep, "Whether bodies at rest stop being simulated until they are disturbed."),
      field("plane", &Def::plane, "Makes the world 2D: nothing moves along z, or turns about x or y."),
      field("bounce_threshold", &Def::bounce_threshold, "Impacts slower than this do not bounce.").within({0, 1e12}),
      field("integrator", &Def::integrator, "How points are moved under their forces."),
      field("tolerance", &Def::tolerance,
            "For dormand-prince: the error allowed, as a share of a point's way and speed.")
          .within({1e-14, 0.1}),
      user_data_field<Def>());
};

}  // namespace visviva::detail
