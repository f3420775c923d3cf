#pragma once

#include <vector>

#include "base/team.hpp"
#include "particles/ball_collider.hpp"
#include "particles/emission.hpp"
#include "particles/flight_kernels.hpp"

namespace visviva::detail {

/// Takes an emitter through a step. It holds only memory.
class CloudStepper {
 public:
  CloudStepper(const Scenery& scenery, const SimdTarget& simd) : scenery_(scenery), kernels_(simd) {}

  void step(ParticleCloud& cloud, double start_time, Team& team);

 private:
  /// A worker's memory.
  struct Room {
    std::vector<std::uint32_t> dead;
    BallCollider collider;
    std::vector<Leg> legs;
    std::vector<std::uint32_t> near;
    VectorArray positions;
    VectorArray velocities;
  };
  /// Particles that fly together.
  struct Run {
    VectorArray& positions;
    VectorArray& velocities;
    std::uint32_t index;
    std::uint32_t count;
    /// If set, the time for which each flies. Otherwise that is the whole step.
    const double* durations = nullptr;
  };

  void fly(const Run& run, Room& room) const;
  void bounce(const Run& run, Room& room) const;
  void launch(const Volley& volley, std::uint32_t batch, std::uint32_t old_size, Room& room) const;
  void close_holes();

  const Scenery& scenery_;
  FlightKernels kernels_;
  PerWorker<Room> rooms_;

  // Of the present step.
  ParticleCloud* cloud_ = nullptr;
  FlightForces flight_;
  /// What dies by this time is gone.
  double deadline_ = 0;
  /// Slots of dead particles, in rising order.
  std::vector<std::uint32_t> holes_;
};

}  // namespace visviva::detail
