#pragma once

#include <compare>
#include <type_traits>

#include "visviva/dimension.hpp"

namespace visviva {

template <class Q>
struct Vector3;
template <class Q>
struct Vector2;

/// The quantity of type Q that is `value` in SI units. For generic code; elsewhere name the unit: `3 * ft`.
template <class Q>
constexpr Q from_si(double value) {
  if constexpr (std::is_same_v<Q, double>) {
    return value;
  } else {
    Q quantity;
    quantity.si_ = value;
    return quantity;
  }
}

/// A number with a dimension, kept as one double in SI units. Make one with a unit (`3 * ft`), read it with `in(ft)`.
template <class D>
class Quantity {
 public:
  static constexpr Dimension dimension = D::value;

  constexpr Quantity() noexcept = default;  // g++ 12 can crash on nested initializers without noexcept.

  /// Takes `50 * N * m` as a torque, `2 * kg * m * m` as a moment of inertia, and the like. Never the other way.
  template <class Everyday>
    requires(detail::is_everyday_spelling(Everyday::value, D::value))
  constexpr Quantity(Quantity<Everyday> other) : si_(other.si_) {}

  // These exist only to be refused. Otherwise compilers take `.velocity = 3 * mph` for a vector with its braces left
  // out, and point it along x. Clang does so even if they are deleted.
  template <class Q>
    requires std::is_convertible_v<Quantity, Q>
  operator Vector3<Q>() const {
    static_assert(sizeof(Q) == 0, "a vector is needed; give a direction, as in Vec3{1, 0, 0} * speed");
    return {};
  }
  template <class Q>
    requires std::is_convertible_v<Quantity, Q>
  operator Vector2<Q>() const {
    static_assert(sizeof(Q) == 0, "a vector is needed; give a direction, as in Vec2{1, 0} * speed");
    return {};
  }

  /// How many of `unit` this is.
  [[nodiscard]] constexpr double in(Quantity unit) const { return si_ / unit.si_; }

  constexpr Quantity& operator+=(Quantity other) { return *this = *this + other; }
  constexpr Quantity& operator-=(Quantity other) { return *this = *this - other; }
  constexpr Quantity& operator*=(double factor) { return *this = *this * factor; }
  constexpr Quantity& operator/=(double divisor) { return *this = *this / divisor; }

  friend constexpr Quantity operator+(Quantity a) { return a; }
  friend constexpr Quantity operator-(Quantity a) { return from_si<Quantity>(-a.si_); }
  friend constexpr Quantity operator+(Quantity a, Quantity b) { return from_si<Quantity>(a.si_ + b.si_); }
  friend constexpr Quantity operator-(Quantity a, Quantity b) { return from_si<Quantity>(a.si_ - b.si_); }
  friend constexpr Quantity operator*(Quantity a, double b) { return from_si<Quantity>(a.si_ * b); }
  friend constexpr Quantity operator*(double a, Quantity b) { return from_si<Quantity>(a * b.si_); }
  friend constexpr Quantity operator/(Quantity a, double b) { return from_si<Quantity>(a.si_ / b); }
  friend constexpr bool operator==(Quantity a, Quantity b) { return a.si_ == b.si_; }
  friend constexpr std::partial_ordering operator<=>(Quantity a, Quantity b) { return a.si_ <=> b.si_; }

 private:
  template <class Other>
  friend class Quantity;
  template <class Q>
  friend constexpr Q from_si(double value);
  template <class Other>
  friend constexpr double to_si(Quantity<Other> quantity);

  double si_ = 0;
};

/// The value in SI units. For generic code; elsewhere name the unit: `height.in(ft)`.
template <class D>
constexpr double to_si(Quantity<D> quantity) {
  return quantity.si_;
}
constexpr double to_si(double number) { return number; }

using Length = Quantity<dimensions::Length>;
using Area = Quantity<dimensions::Area>;
using Volume = Quantity<dimensions::Volume>;
using Mass = Quantity<dimensions::Mass>;
using Time = Quantity<dimensions::Time>;
using Angle = Quantity<dimensions::Angle>;
using Speed = Quantity<dimensions::Speed>;
using Acceleration = Quantity<dimensions::Acceleration>;
using AngularSpeed = Quantity<dimensions::AngularSpeed>;
using AngularAcceleration = Quantity<dimensions::AngularAcceleration>;
using Frequency = Quantity<dimensions::Frequency>;  ///< 1/s
using Force = Quantity<dimensions::Force>;
using Torque = Quantity<dimensions::Torque>;  ///< J/rad, also written N m
using Energy = Quantity<dimensions::Energy>;
using Power = Quantity<dimensions::Power>;
using Momentum = Quantity<dimensions::Momentum>;                ///< also an impulse
using AngularMomentum = Quantity<dimensions::AngularMomentum>;  ///< J s/rad, also written kg m^2/s
using MomentOfInertia = Quantity<dimensions::MomentOfInertia>;  ///< kg m^2/rad^2, also written kg m^2
using Density = Quantity<dimensions::Density>;
using Pressure = Quantity<dimensions::Pressure>;
using Stiffness = Quantity<dimensions::Stiffness>;                ///< N/m
using Damping = Quantity<dimensions::Damping>;                    ///< N s/m
using TorsionStiffness = Quantity<dimensions::TorsionStiffness>;  ///< J/rad^2, also written N m/rad
using TorsionDamping = Quantity<dimensions::TorsionDamping>;      ///< J s/rad^2, also written N m s/rad
using TemperatureDifference = Quantity<dimensions::TemperatureDifference>;
using Current = Quantity<dimensions::Current>;
using Charge = Quantity<dimensions::Charge>;

/// The quantity with these exponents of length, mass, time, angle, temperature and current; double if all are zero.
template <int L, int M, int T, int A = 0, int K = 0, int I = 0>
using QuantityOf =
    std::conditional_t<Dimension{L, M, T, A, K, I} == Dimension{}, double,
                       Quantity<decltype(dimensions::canonical(dimensions::Exponents<L, M, T, A, K, I>{}))>>;

/// `Q::dimension`, for generic code in which Q may also be a plain number.
template <class Q>
inline constexpr Dimension dimension_of = Q::dimension;
template <>
inline constexpr Dimension dimension_of<double>{};

namespace detail {

template <Dimension D>
constexpr auto with_dimension(double si) {
  return from_si<QuantityOf<D.length, D.mass, D.time, D.angle, D.temperature, D.current>>(si);
}

template <class D>
std::true_type is_quantity_pointer(const Quantity<D>*);
std::false_type is_quantity_pointer(const void*);

template <class Q>
concept NumberOrQuantity =
    std::is_arithmetic_v<Q> || decltype(detail::is_quantity_pointer(static_cast<Q*>(nullptr)))::value;

// The compiler flags of a user's program must not change a simulation. So whatever could be fused, reordered or
// taken from the platform's math library is compiled into Visviva, on raw SI numbers, and declared in si_math.
namespace si_math {
double sqrt(double x);
double cbrt(double x);
double sin(double radians);
double cos(double radians);
double tan(double radians);
double asin(double x);
double acos(double x);
double atan2(double y, double x);
}  // namespace si_math

}  // namespace detail

template <class A, class B>
constexpr auto operator*(Quantity<A> a, Quantity<B> b) {
  return detail::with_dimension<A::value * B::value>(to_si(a) * to_si(b));
}
template <class A, class B>
constexpr auto operator/(Quantity<A> a, Quantity<B> b) {
  return detail::with_dimension<A::value / B::value>(to_si(a) / to_si(b));
}
template <class D>
constexpr auto operator/(double a, Quantity<D> b) {
  return detail::with_dimension<Dimension{} / D::value>(a / to_si(b));
}

template <detail::NumberOrQuantity Q>
constexpr auto square(Q x) {
  return x * x;
}
template <detail::NumberOrQuantity Q>
constexpr auto cube(Q x) {
  return x * x * x;
}

template <class D>
auto sqrt(Quantity<D> x) {
  constexpr Dimension d = D::value;
  constexpr Dimension root{d.length / 2, d.mass / 2, d.time / 2, d.angle / 2, d.temperature / 2, d.current / 2};
  static_assert(root * root == d, "this unit has no square root");
  return detail::with_dimension<root>(detail::si_math::sqrt(to_si(x)));
}
template <class D>
auto cbrt(Quantity<D> x) {
  constexpr Dimension d = D::value;
  constexpr Dimension root{d.length / 3, d.mass / 3, d.time / 3, d.angle / 3, d.temperature / 3, d.current / 3};
  static_assert(root * root * root == d, "this unit has no cube root");
  return detail::with_dimension<root>(detail::si_math::cbrt(to_si(x)));
}

template <class D>
constexpr Quantity<D> abs(Quantity<D> x) {
  return to_si(x) <= 0 ? Quantity<D>{} - x : x;
}

// The parentheses keep the min and max macros of <windows.h> away.
template <class D>
constexpr Quantity<D>(min)(Quantity<D> a, Quantity<D> b) {
  return b < a ? b : a;
}
template <class D>
constexpr Quantity<D>(max)(Quantity<D> a, Quantity<D> b) {
  return a < b ? b : a;
}

inline double sin(Angle angle) { return detail::si_math::sin(to_si(angle)); }
inline double cos(Angle angle) { return detail::si_math::cos(to_si(angle)); }
inline double tan(Angle angle) { return detail::si_math::tan(to_si(angle)); }

// These are templates so that `using namespace visviva` leaves a program's calls to the C library's asin(double)
// unambiguous. With plain numbers, ask for an Angle by writing `visviva::asin(0.5)`.
template <class Number>
  requires std::is_arithmetic_v<Number>
Angle asin(Number ratio) {
  return from_si<Angle>(detail::si_math::asin(static_cast<double>(ratio)));
}
template <class Number>
  requires std::is_arithmetic_v<Number>
Angle acos(Number ratio) {
  return from_si<Angle>(detail::si_math::acos(static_cast<double>(ratio)));
}
/// The angle from +x to the point (x, y), between -180 and 180 degrees.
template <class Number = double>
Angle atan2(std::type_identity_t<Number> y, std::type_identity_t<Number> x) {
  return from_si<Angle>(detail::si_math::atan2(y, x));
}
template <class D>
Angle atan2(Quantity<D> y, Quantity<D> x) {
  return from_si<Angle>(detail::si_math::atan2(to_si(y), to_si(x)));
}

namespace detail {
inline constexpr Angle full_turn = from_si<Angle>(6.283185307179586);
}  // namespace detail

/// One cycle is one turn: 1 Hz gives 60 rpm.
constexpr AngularSpeed to_angular_speed(Frequency frequency) { return frequency * detail::full_turn; }
/// One turn is one cycle: 60 rpm gives 1 Hz.
constexpr Frequency to_frequency(AngularSpeed speed) { return speed / detail::full_turn; }

/// What `300 * K` is: a temperature difference that, having been written in kelvins, may also stand for a Temperature.
struct Kelvins : TemperatureDifference {
  friend constexpr Kelvins operator*(double count, Kelvins unit) { return {count * TemperatureDifference{unit}}; }
};

/// A thermometer's scale, such as degC: the size of its degree, and how many of them its zero is above absolute zero.
struct TemperatureScale {
  TemperatureDifference degree;
  double zero = 0;
};

/// How hot something is. Two temperatures have a difference, but no sum. Absolute zero by default.
class Temperature {
 public:
  static constexpr Dimension dimension = TemperatureDifference::dimension;

  constexpr Temperature() = default;
  constexpr Temperature(Kelvins above_zero) : si_(to_si(above_zero)) {}

  [[nodiscard]] double in(TemperatureScale scale) const;
  [[nodiscard]] constexpr double in(Kelvins unit) const { return si_ / to_si(unit); }

  /// The distance from absolute zero, which is what gas laws multiply by.
  [[nodiscard]] constexpr TemperatureDifference absolute() const { return from_si<TemperatureDifference>(si_); }

  constexpr Temperature& operator+=(TemperatureDifference rise) { return *this = *this + rise; }
  constexpr Temperature& operator-=(TemperatureDifference fall) { return *this = *this - fall; }

  friend constexpr Temperature operator+(Temperature a, TemperatureDifference b) { return Kelvins{a.absolute() + b}; }
  friend constexpr Temperature operator+(TemperatureDifference a, Temperature b) { return b + a; }
  friend constexpr Temperature operator-(Temperature a, TemperatureDifference b) { return Kelvins{a.absolute() - b}; }
  friend constexpr TemperatureDifference operator-(Temperature a, Temperature b) { return a.absolute() - b.absolute(); }
  friend constexpr bool operator==(Temperature a, Temperature b) { return a.si_ == b.si_; }
  friend constexpr std::partial_ordering operator<=>(Temperature a, Temperature b) { return a.si_ <=> b.si_; }

 private:
  template <class Q>
  friend constexpr Q from_si(double value);

  double si_ = 0;
};

/// In kelvins.
constexpr double to_si(Temperature temperature) { return to_si(temperature.absolute()); }

/// `20 * degC`.
Temperature operator*(double reading, TemperatureScale scale);

}  // namespace visviva
