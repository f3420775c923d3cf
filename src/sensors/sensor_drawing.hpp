#pragma once

#include "sensors/sensor_state.hpp"
#include "visviva/drawing.hpp"

namespace visviva::detail {

/// The beam of a range finder or a flow sensor, or the pyramid that a camera looks through. `pose` is its own frame.
std::vector<std::array<Vector3<Length>, 2>> sensor_lines(const SensorState& sensor, const Transform& pose);

/// Those lines, and its latest reading as points, images or series.
void depict_sensor(const SensorState& sensor, const Transform& pose, ObjectId id, Drawing& drawing);

}  // namespace visviva::detail
