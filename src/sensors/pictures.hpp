// Images in false color, for the eye.
#pragma once

#include "visviva/drawing.hpp"
#include "visviva/sensor_readings.hpp"

namespace visviva::detail {

/// Each takes every `stride`th row and column.

/// From yellow for the nearest pixel to dark blue for the farthest, on a logarithmic scale. A miss is black.
DrawnImage depth_picture(const CameraImage& image, int stride = 1);

/// The color wheel of Baker, Scharstein, Lewis, Roth, Black and Szeliski: the hue is the direction, and the fastest
/// pixel has the full color. No flow is white, and unknown flow black.
DrawnImage flow_picture(const OpticalFlow& flow, int stride = 1);

}  // namespace visviva::detail
