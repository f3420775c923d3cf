#pragma once

/// Elementary functions that give the same bits on every processor, which the platform's math library does not.
/// They round only in + - * / and sqrt, which IEEE 754 fixes exactly. They are within 3 units in the last place over
/// the whole range of double, and treat zeros, infinities and NaN as the C functions do. Angles are in radians.
namespace visviva::detail::portable {

double sin(double x);
double cos(double x);
double tan(double x);
double asin(double x);
double acos(double x);
double atan2(double y, double x);
double exp(double x);
double log(double x);
double pow(double base, double exponent);
double cbrt(double x);

}  // namespace visviva::detail::portable
