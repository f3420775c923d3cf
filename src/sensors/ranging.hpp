// Range finders and lidars.
#pragma once

#include <span>

#include "sensors/sensor_model.hpp"
#include "sensors/sensor_view.hpp"

namespace visviva::detail {

/// Along the sensor's axis, or the nearest in its cone. Nothing is found if that is out of range.
Sighting find_range(const SensorModel& model, const Transform& mount, SensorView& view);

/// When and from where some of a lidar's rays fire.
struct LidarVolley {
  double time;
  /// Of the last step.
  double share;
  /// The sensor's frame.
  Transform pose;
};

struct LidarCloud {
  LidarScan scan;
  /// Of the same points, in the world's frame, for drawing.
  std::vector<Vec3d> places;
};

/// Adds the points of the pattern's volleys from number `first` on. Unless `timed`, all fire from one pose, now.
void fire_volleys(const SensorModel& model, std::uint32_t first, std::span<const LidarVolley> volleys, bool timed,
                  const SensorNoise& noise, SensorView& view, Team& team, LidarCloud& cloud);

}  // namespace visviva::detail
