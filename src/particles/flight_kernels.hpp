// Wide loops over points that nothing ties together.
#pragma once

#include "particles/drag.hpp"
#include "particles/vector_array.hpp"
#include "simd/target.hpp"

namespace visviva::detail {

struct Fall {
  Vec3d acceleration{};
  /// If set, each has its own from this.
  const VectorArray* accelerations = nullptr;
  double duration = 0;
  /// For how long the acceleration has acted on the velocity at which they move: half the duration, if that is exact.
  double lead = 0;
};

struct FlightForces {
  Vec3d acceleration{};
  Drag drag;
  Vec3d wind{};
  double duration = 0;
  /// If set, each has its own from this.
  const double* durations = nullptr;
};

struct FlightKernels {
  explicit FlightKernels(const SimdTarget& simd);

  /// Moves one run under steady forces. Returns whether all of it is still within the range of numbers.
  bool (*fall)(VectorArray& positions, VectorArray& velocities, std::uint32_t run, const Fall& fall);
  /// The same with drag of any strength, to second order.
  void (*fly)(VectorArray& positions, VectorArray& velocities, std::uint32_t run, const FlightForces& flight);
  /// Whether any of a run of values is at most `limit`.
  bool (*any_up_to)(const double* values, double limit);
};

}  // namespace visviva::detail
