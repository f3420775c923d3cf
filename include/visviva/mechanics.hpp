#pragma once

#include "visviva/quantity.hpp"
#include "visviva/vector.hpp"

// The formulas of mechanics, with the radian put in or taken out wherever turning meets moving in a line.
// An `arm` leads from the pivot to the point in question. The scalar forms take their arguments at right angles
// (cross products) or in line (dot products).

namespace visviva {

/// r × F
Vector3<Torque> torque(const Vector3<Length>& arm, const Vector3<Force>& force);
Torque torque(Length arm, Force force);

/// ω × r
Vector3<Speed> tangential_velocity(const Vector3<AngularSpeed>& angular_velocity, const Vector3<Length>& arm);
Speed tangential_velocity(AngularSpeed angular_speed, Length radius);

/// ω × (ω × r)
Vector3<Acceleration> centripetal_acceleration(const Vector3<AngularSpeed>& angular_velocity,
                                               const Vector3<Length>& arm);
Acceleration centripetal_acceleration(AngularSpeed angular_speed, Length radius);

/// v / r: how fast a wheel turns when it rolls without slipping.
AngularSpeed rolling_angular_speed(Speed speed, Length radius);

/// θ r
Length arc_length(Angle angle, Length radius);

/// r × p. For a spinning body it is simply `inertia * angular_speed`.
Vector3<AngularMomentum> angular_momentum(const Vector3<Length>& arm, const Vector3<Momentum>& momentum);
AngularMomentum angular_momentum(Length arm, Momentum momentum);

/// ½ m v²
Energy kinetic_energy(Mass mass, const Vector3<Speed>& velocity);
Energy kinetic_energy(Mass mass, Speed speed);
/// ½ I ω². The vectors are the principal moments, and the angular velocity along the principal axes.
Energy kinetic_energy(const Vector3<MomentOfInertia>& inertia, const Vector3<AngularSpeed>& angular_velocity);
Energy kinetic_energy(MomentOfInertia inertia, AngularSpeed angular_speed);

/// F · d, of a constant force.
Energy work(const Vector3<Force>& force, const Vector3<Length>& displacement);
Energy work(Force force, Length distance);
/// τ · θ, of a constant torque. The vector `turn` is the axis times the angle.
Energy work(const Vector3<Torque>& torque, const Vector3<Angle>& turn);
Energy work(Torque torque, Angle turn);

/// F · v
Power power(const Vector3<Force>& force, const Vector3<Speed>& velocity);
Power power(Force force, Speed speed);
/// τ · ω
Power power(const Vector3<Torque>& torque, const Vector3<AngularSpeed>& angular_velocity);
Power power(Torque torque, AngularSpeed angular_speed);

}  // namespace visviva
