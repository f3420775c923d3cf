// A car's state as users see it.
#pragma once

#include "dynamics/bodies.hpp"
#include "dynamics/stand_ins.hpp"
#include "vehicle/car_state.hpp"
#include "visviva/car.hpp"

namespace visviva::detail {

inline double forward_speed(const Motion& chassis) { return unrotate(chassis.pose.rotation, chassis.velocity).x + 0.0; }

WheelState read_wheel(const Bodies& bodies, const StandIns& stand_ins, const CarState& car, std::size_t index);
DrivetrainState read_drivetrain(const CarState& car);

}  // namespace visviva::detail
