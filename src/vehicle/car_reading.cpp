#include "vehicle/car_reading.hpp"

#include "units/raw.hpp"

namespace visviva::detail {
namespace {

/// Adding zero turns −0 into 0.
template <class Q>
Q reading(double value) {
  return from_si<Q>(value + 0.0);
}

}  // namespace

WheelState read_wheel(const Bodies& bodies, const StandIns& stand_ins, const CarState& car, std::size_t index) {
  const WheelModel& model = car.model->wheels[index];
  const WheelData& wheel = car.wheels[index];
  const Motion& chassis = bodies.motion[car.chassis.index];
  const Basis axes(chassis.pose.rotation);
  const bool awake = !bodies.asleep(car.chassis.index);
  const double spin = awake ? wheel.spin : 0;
  const double steer = portable::atan2(wheel.heading.across, wheel.heading.along);
  const Vec3d hub = bodies.frame(car.chassis.index).apply(model.hub) + axes.y * wheel.compression;
  const Quatd rotation = chassis.pose.rotation * rotation_by({0, steer, 0}) * rotation_by({0, 0, -wheel.angle});
  const Planar& slip = wheel.tire.slip;
  WheelState state{
      .motion = {with_unit<Length>(hub), to_rotation(rotation),
                 with_unit<Speed>(chassis.velocity_at(hub) + axes.y * (awake ? wheel.compression_rate : 0)),
                 with_unit<AngularSpeed>(chassis.angular_velocity - axle_of(wheel, axes) * spin)},
      .steer = reading<Angle>(steer),
      .spin = reading<AngularSpeed>(spin),
      .compression = reading<Length>(wheel.compression),
      .load = reading<Force>(wheel.ground.generation != 0 ? wheel.load : 0),
      .longitudinal_force = reading<Force>(wheel.tire.force.along),
      .lateral_force = reading<Force>(wheel.tire.force.across),
      .slip_ratio = 0 - slip.along,
      .slip_angle = reading<Angle>(portable::atan2(-slip.across, 1)),
      .drive_torque = reading<Torque>(wheel.drive_torque),
      .brake_torque = reading<Torque>(wheel.brake_torque)};
  if (wheel.ground.generation != 0)
    state.contact = {stand_ins.unmask(wheel.ground),
                     {wheel.material},
                     with_unit<Length>(wheel.contact),
                     with_unit<double>(wheel.normal)};
  return state;
}

DrivetrainState read_drivetrain(const CarState& car) {
  const DrivetrainData& state = car.drivetrain;
  return {.gear = state.gear,
          .shifting = state.shift_time > 0,
          .engine_speed = reading<AngularSpeed>(state.engine_speed),
          .engine_torque = reading<Torque>(state.engine_torque),
          .engine_power = reading<Power>(state.engine_torque * state.engine_speed),
          .clutch_slip = reading<AngularSpeed>(state.clutch_slip),
          .engine_work = reading<Energy>(state.engine_work),
          .braking_work = reading<Energy>(state.braking_work)};
}

}  // namespace visviva::detail
