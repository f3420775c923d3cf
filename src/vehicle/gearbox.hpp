#pragma once

#include "vehicle/car_state.hpp"

namespace visviva::detail {

/// Begins a change of gear if the driver or the automatic asks for one.
void select_gear(CarState& car, double step);

/// Gives the wheels, the gearbox and the engine the state that goes with a speed, and with inputs that have been held.
void set_rolling(CarState& car, double speed);

}  // namespace visviva::detail
