#pragma once

#include <span>

#include "vehicle/tire.hpp"

namespace visviva::detail {

/// Takes the engine through a substep, and gives each driven wheel its torque. The engine, the clutch, the
/// differentials and the tires are solved together, as a wheel may be a thousand times lighter than what drives it.
void drive_wheels(CarState& car, std::span<WheelSolver> wheels, double substep);

}  // namespace visviva::detail
