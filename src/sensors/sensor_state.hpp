#pragma once

#include <memory>
#include <optional>

#include "sensors/camera.hpp"
#include "sensors/inertial_sum.hpp"
#include "sensors/ranging.hpp"

namespace visviva::detail {

/// Counts periods from a start, so that no rounding adds up.
struct Cadence {
  double start = 0;
  double periods = 0;

  [[nodiscard]] double after(double share, double period) const { return start + (periods + share) * period; }
};

/// A copy is a snapshot: what the pointers lead to never changes while it is shared.
struct SensorState {
  std::shared_ptr<const SensorModel> model;
  std::uint64_t seed = 0;
  std::uint64_t readings = 0;
  /// It has yet to take the look with which it starts.
  bool is_new = true;
  Cadence cadence;

  std::optional<RangeReading> range;
  /// From the sensor to the end of its beam, in the world.
  std::array<Vec3d, 2> beam{};

  std::shared_ptr<const LidarCloud> cloud;
  LidarCloud sweep;
  std::uint32_t volleys_fired = 0;

  std::shared_ptr<Photo> photo;
  std::shared_ptr<OpticalFlow> optical_flow;
  std::optional<FlowReading> flow;

  std::optional<ImuReading> imu;
  InertialSum felt;
  /// Of its mount at the end of the last step, so that a velocity which is set between steps is felt too.
  std::optional<Motion> last_motion;

  /// Whether its rays have times of their own.
  [[nodiscard]] bool sweeps() const { return model->def.type == SensorType::Lidar && !waits(); }
  /// Whether it measures only when it is told to.
  [[nodiscard]] bool waits() const { return model->def.rate == Frequency{}; }
};

/// The frame of a sensor's mount in the world.
inline Transform mount_frame(const SensorModel& model, const Bodies& bodies) {
  return model.body == no_index ? Transform{} : bodies.frame(model.body);
}

}  // namespace visviva::detail
