#pragma once

#include "sensors/sensor_state.hpp"

namespace visviva::detail {

/// Takes the readings of one sensor, from a view that is open.
class Instrument {
 public:
  /// `spare` is a photo to write the next image into, or null.
  Instrument(SensorState& state, std::shared_ptr<Photo>& spare, SensorView& view, Team& team)
      : state_(state), model_(*state.model), spare_(spare), view_(view), team_(team) {}

  void measure(double time);
  /// Call before each step.
  void begin_step();
  /// Takes what is due in the step of length `dt` that has ended at `time`.
  void end_step(double time, double dt);

 private:
  [[nodiscard]] Transform mount() const { return mount_frame(model_, view_.bodies()); }
  [[nodiscard]] Motion mount_motion() const;
  /// The sensor's frame from its mount's center of mass.
  [[nodiscard]] Transform placement_from_center() const;
  [[nodiscard]] SensorNoise noise() const { return {model_.def, state_.seed, state_.readings}; }

  [[nodiscard]] std::optional<Length> measure_distance(ObjectId& object);
  void measure_scan(double time);
  void finish_scan(LidarCloud cloud, double time, const Transform& pose);
  void continue_sweep(double time, double dt, double period);
  void take_image(double time);
  void measure_flow(double time);
  void measure_motion(double time);

  SensorState& state_;
  const SensorModel& model_;
  std::shared_ptr<Photo>& spare_;
  SensorView& view_;
  Team& team_;
};

}  // namespace visviva::detail
