#pragma once

namespace visviva {

/// The exponents of the six base dimensions. Angle is one of them, so that 60 rpm never turns into 6.28 Hz.
struct Dimension {
  int length = 0;
  int mass = 0;
  int time = 0;
  int angle = 0;
  int temperature = 0;
  int current = 0;

  friend constexpr bool operator==(const Dimension&, const Dimension&) = default;

  friend constexpr Dimension operator*(const Dimension& a, const Dimension& b) {
    return {a.length + b.length,           a.mass + b.mass,      a.time + b.time, a.angle + b.angle,
            a.temperature + b.temperature, a.current + b.current};
  }
  friend constexpr Dimension operator/(const Dimension& a, const Dimension& b) {
    return {a.length - b.length,           a.mass - b.mass,      a.time - b.time, a.angle - b.angle,
            a.temperature - b.temperature, a.current - b.current};
  }
};

/// Dimensions as types. The common ones have names so that a compiler's errors say Mass, not <0, 1, 0, 0, 0, 0>.
/// To write the type of an uncommon quantity, use QuantityOf or decltype rather than anything in here.
namespace dimensions {

template <int L, int M, int T, int A = 0, int K = 0, int I = 0>
struct Exponents {
  using Unnamed = Exponents;
  static constexpr Dimension value{L, M, T, A, K, I};
};

struct Length : Exponents<1, 0, 0> {};
struct Area : Exponents<2, 0, 0> {};
struct Volume : Exponents<3, 0, 0> {};
struct Mass : Exponents<0, 1, 0> {};
struct Time : Exponents<0, 0, 1> {};
struct Angle : Exponents<0, 0, 0, 1> {};
struct Speed : Exponents<1, 0, -1> {};
struct Acceleration : Exponents<1, 0, -2> {};
struct AngularSpeed : Exponents<0, 0, -1, 1> {};
struct AngularAcceleration : Exponents<0, 0, -2, 1> {};
struct Frequency : Exponents<0, 0, -1> {};
struct Force : Exponents<1, 1, -2> {};
struct Torque : Exponents<2, 1, -2, -1> {};
struct Energy : Exponents<2, 1, -2> {};
struct Power : Exponents<2, 1, -3> {};
struct Momentum : Exponents<1, 1, -1> {};
struct AngularMomentum : Exponents<2, 1, -1, -1> {};
struct MomentOfInertia : Exponents<2, 1, 0, -2> {};
struct Density : Exponents<-3, 1, 0> {};
struct Pressure : Exponents<-1, 1, -2> {};
struct Stiffness : Exponents<0, 1, -2> {};
struct Damping : Exponents<0, 1, -1> {};
struct TorsionStiffness : Exponents<2, 1, -2, -2> {};
struct TorsionDamping : Exponents<2, 1, -1, -2> {};
struct TemperatureDifference : Exponents<0, 0, 0, 0, 1> {};
struct Current : Exponents<0, 0, 0, 0, 0, 1> {};
struct Charge : Exponents<0, 0, 1, 0, 0, 1> {};

// Each dimension has exactly one type: its name if it has one, and otherwise its exponents.
template <class Unnamed>
Unnamed canonical(Unnamed);
Length canonical(Length::Unnamed);
Area canonical(Area::Unnamed);
Volume canonical(Volume::Unnamed);
Mass canonical(Mass::Unnamed);
Time canonical(Time::Unnamed);
Angle canonical(Angle::Unnamed);
Speed canonical(Speed::Unnamed);
Acceleration canonical(Acceleration::Unnamed);
AngularSpeed canonical(AngularSpeed::Unnamed);
AngularAcceleration canonical(AngularAcceleration::Unnamed);
Frequency canonical(Frequency::Unnamed);
Force canonical(Force::Unnamed);
Torque canonical(Torque::Unnamed);
Energy canonical(Energy::Unnamed);
Power canonical(Power::Unnamed);
Momentum canonical(Momentum::Unnamed);
AngularMomentum canonical(AngularMomentum::Unnamed);
MomentOfInertia canonical(MomentOfInertia::Unnamed);
Density canonical(Density::Unnamed);
Pressure canonical(Pressure::Unnamed);
Stiffness canonical(Stiffness::Unnamed);
Damping canonical(Damping::Unnamed);
TorsionStiffness canonical(TorsionStiffness::Unnamed);
TorsionDamping canonical(TorsionDamping::Unnamed);
TemperatureDifference canonical(TemperatureDifference::Unnamed);
Current canonical(Current::Unnamed);
Charge canonical(Charge::Unnamed);

}  // namespace dimensions

namespace detail {

/// Whether `given` is `wanted` with its radians left out, as in N m for a torque or N m/rad for a torsion stiffness.
/// Only the five rotational quantities here may be written so; angles, angular rates and frequencies are strict.
constexpr bool is_everyday_spelling(Dimension given, Dimension wanted) {
  const bool lenient = wanted == dimensions::Torque::value || wanted == dimensions::AngularMomentum::value ||
                       wanted == dimensions::MomentOfInertia::value || wanted == dimensions::TorsionStiffness::value ||
                       wanted == dimensions::TorsionDamping::value;
  const int left_out = given.angle - wanted.angle;
  return lenient && left_out > 0 && given.angle <= 0 && given / wanted == Dimension{.angle = left_out};
}

}  // namespace detail
}  // namespace visviva
