#include "visviva/mechanics.hpp"

#include "visviva/quantity.hpp"
#include "visviva/units.hpp"
#include "visviva/vector.hpp"

namespace visviva {

using units::rad;

Vector3<Torque> torque(const Vector3<Length>& arm, const Vector3<Force>& force) { return cross(arm, force) / rad; }
Torque torque(Length arm, Force force) { return arm * force / rad; }

Vector3<Speed> tangential_velocity(const Vector3<AngularSpeed>& angular_velocity, const Vector3<Length>& arm) {
  return cross(angular_velocity, arm) / rad;
}
Speed tangential_velocity(AngularSpeed angular_speed, Length radius) { return angular_speed * radius / rad; }

Vector3<Acceleration> centripetal_acceleration(const Vector3<AngularSpeed>& angular_velocity,
                                               const Vector3<Length>& arm) {
  return cross(angular_velocity, tangential_velocity(angular_velocity, arm)) / rad;
}
Acceleration centripetal_acceleration(AngularSpeed angular_speed, Length radius) {
  return square(angular_speed / rad) * radius;
}

AngularSpeed rolling_angular_speed(Speed speed, Length radius) { return speed / radius * rad; }

Length arc_length(Angle angle, Length radius) { return angle * radius / rad; }

Vector3<AngularMomentum> angular_momentum(const Vector3<Length>& arm, const Vector3<Momentum>& momentum) {
  return cross(arm, momentum) / rad;
}
AngularMomentum angular_momentum(Length arm, Momentum momentum) { return arm * momentum / rad; }

Energy kinetic_energy(Mass mass, const Vector3<Speed>& velocity) { return mass * dot(velocity, velocity) / 2; }
Energy kinetic_energy(Mass mass, Speed speed) { return mass * square(speed) / 2; }
Energy kinetic_energy(const Vector3<MomentOfInertia>& inertia, const Vector3<AngularSpeed>& angular_velocity) {
  return kinetic_energy(inertia.x, angular_velocity.x) + kinetic_energy(inertia.y, angular_velocity.y) +
         kinetic_energy(inertia.z, angular_velocity.z);
}
Energy kinetic_energy(MomentOfInertia inertia, AngularSpeed angular_speed) {
  return inertia * square(angular_speed) / 2;
}

Energy work(const Vector3<Force>& force, const Vector3<Length>& displacement) { return dot(force, displacement); }
Energy work(Force force, Length distance) { return force * distance; }
Energy work(const Vector3<Torque>& torque, const Vector3<Angle>& turn) { return dot(torque, turn); }
Energy work(Torque torque, Angle turn) { return torque * turn; }

Power power(const Vector3<Force>& force, const Vector3<Speed>& velocity) { return dot(force, velocity); }
Power power(Force force, Speed speed) { return force * speed; }
Power power(const Vector3<Torque>& torque, const Vector3<AngularSpeed>& angular_velocity) {
  return dot(torque, angular_velocity);
}
Power power(Torque torque, AngularSpeed angular_speed) { return torque * angular_speed; }

}  // namespace visviva
