// When and how an emitter's particles leave.
#pragma once

#include "particles/particle_cloud.hpp"

namespace visviva::detail {

/// Those that leave in one step. Each is a function of its number, so any thread may make any.
class Volley {
 public:
  /// Takes what is due from the emitter, but no more than `room`.
  Volley(ParticleCloud& cloud, double start_time, double step, Axes locked, std::uint32_t room);

  [[nodiscard]] std::uint32_t size() const { return burst_ + stream_; }
  /// The share of the step after which one leaves.
  [[nodiscard]] double departure(std::uint32_t number) const;
  /// As it leaves.
  ParticleCloud::Particle operator[](std::uint32_t number) const;

 private:
  const EmitterDef& def_;
  double start_time_;
  double step_;
  Axes locked_;
  std::uint64_t key_;
  std::uint32_t burst_ = 0;
  std::uint32_t stream_ = 0;
  /// What is owed once the last has left.
  double remainder_ = 0;
  double speed_ = 0;
  /// The first is along the velocity.
  std::array<Vec3d, 3> axes_{};
  /// 1 − cos(spread)
  double cap_height_ = 0;
};

}  // namespace visviva::detail
