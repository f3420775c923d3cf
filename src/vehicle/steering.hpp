#pragma once

#include "vehicle/car_state.hpp"

namespace visviva::detail {

/// Points each steered wheel along a circle around one center, as Ackermann's linkage does.
void steer_wheels(CarState& car);

}  // namespace visviva::detail
