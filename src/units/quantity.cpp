#include "visviva/quantity.hpp"

#include <cmath>

#include "base/portable_math.hpp"

namespace visviva {

namespace detail::si_math {

double sqrt(double x) { return std::sqrt(x); }
double cbrt(double x) { return portable::cbrt(x); }
double sin(double radians) { return portable::sin(radians); }
double cos(double radians) { return portable::cos(radians); }
double tan(double radians) { return portable::tan(radians); }
double asin(double x) { return portable::asin(x); }
double acos(double x) { return portable::acos(x); }
double atan2(double y, double x) { return portable::atan2(y, x); }

}  // namespace detail::si_math

Temperature operator*(double reading, TemperatureScale scale) {
  return Temperature{} + (reading + scale.zero) * scale.degree;
}

double Temperature::in(TemperatureScale scale) const { return absolute().in(scale.degree) - scale.zero; }

}  // namespace visviva
