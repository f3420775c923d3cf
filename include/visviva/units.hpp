#pragma once

#include "visviva/quantity.hpp"

/// The unit table. A unit is simply a quantity, so units combine: `9.81 * m / (s * s)`, `speed.in(km / hour)`.
/// Text is parsed with these same constants. The US units have their exact legal values (NIST SP 811).
namespace visviva::units {

// NOLINTBEGIN(readability-identifier-naming): the case of a unit's symbol is part of its meaning.

inline constexpr Length m = from_si<Length>(1);
inline constexpr Length km = 1e3 * m;
inline constexpr Length cm = 1e-2 * m;
inline constexpr Length mm = 1e-3 * m;
inline constexpr Length um = 1e-6 * m;
inline constexpr Length nm = 1e-9 * m;
inline constexpr Length angstrom = 1e-10 * m;
inline constexpr Length in = 0.0254 * m;
inline constexpr Length ft = 0.3048 * m;
inline constexpr Length yd = 0.9144 * m;
inline constexpr Length mile = 1609.344 * m;
inline constexpr Length nautical_mile = 1852 * m;
inline constexpr Length astronomical_unit = 149597870700.0 * m;

inline constexpr Volume liter = 1e-3 * cube(m);

inline constexpr Mass kg = from_si<Mass>(1);
inline constexpr Mass g = 1e-3 * kg;  ///< The gram. The acceleration is standard_gravity.
inline constexpr Mass mg = 1e-6 * kg;
inline constexpr Mass tonne = 1e3 * kg;
inline constexpr Mass lb = 0.45359237 * kg;
inline constexpr Mass oz = lb / 16;
inline constexpr Mass grain = 64.79891e-6 * kg;
inline constexpr Mass dalton = 1.66053906892e-27 * kg;  ///< CODATA 2022

inline constexpr Time s = from_si<Time>(1);
inline constexpr Time ms = 1e-3 * s;
inline constexpr Time us = 1e-6 * s;
inline constexpr Time ns = 1e-9 * s;
inline constexpr Time ps = 1e-12 * s;
inline constexpr Time femtosecond = 1e-15 * s;
inline constexpr Time minute = 60 * s;
inline constexpr Time hour = 3600 * s;
inline constexpr Time day = 86400 * s;
inline constexpr Time julian_year = 365.25 * day;

inline constexpr Angle rad = from_si<Angle>(1);
inline constexpr Angle mrad = 1e-3 * rad;
inline constexpr Angle revolution = detail::full_turn;
inline constexpr Angle deg = revolution / 360;
inline constexpr Angle arcmin = deg / 60;

inline constexpr Frequency Hz = 1 / s;
inline constexpr Frequency kHz = 1e3 * Hz;
inline constexpr AngularSpeed rpm = revolution / minute;

inline constexpr Speed kph = km / hour;
inline constexpr Speed mph = 0.44704 * m / s;
inline constexpr Speed knot = nautical_mile / hour;
inline constexpr Acceleration standard_gravity = 9.80665 * m / square(s);

inline constexpr Force N = kg * m / square(s);
inline constexpr Force kN = 1e3 * N;
inline constexpr Force kgf = kg * standard_gravity;
inline constexpr Force lbf = lb * standard_gravity;
inline constexpr Mass slug = lbf * square(s) / ft;

inline constexpr Energy J = N * m;
inline constexpr Energy kJ = 1e3 * J;
inline constexpr Energy MJ = 1e6 * J;
inline constexpr Energy kWh = 3.6e6 * J;
inline constexpr Energy eV = 1.602176634e-19 * J;
inline constexpr Energy meV = 1e-3 * eV;
inline constexpr Energy kcal = 4184 * J;  ///< Thermochemical

inline constexpr Power W = J / s;
inline constexpr Power kW = 1e3 * W;
inline constexpr Power hp = 550 * ft * lbf / s;       ///< Mechanical horsepower, 745.7 W
inline constexpr Power metric_hp = 75 * kgf * m / s;  ///< PS, 735.5 W

inline constexpr Pressure Pa = N / square(m);
inline constexpr Pressure hPa = 1e2 * Pa;
inline constexpr Pressure kPa = 1e3 * Pa;
inline constexpr Pressure MPa = 1e6 * Pa;
inline constexpr Pressure GPa = 1e9 * Pa;
inline constexpr Pressure bar = 1e5 * Pa;
inline constexpr Pressure atm = 101325 * Pa;
inline constexpr Pressure psi = lbf / square(in);
inline constexpr Pressure inHg = 3386.389 * Pa;

inline constexpr Current ampere = from_si<Current>(1);
inline constexpr Charge coulomb = ampere * s;

inline constexpr Kelvins K{from_si<TemperatureDifference>(1)};
inline constexpr TemperatureScale degC{.degree = K, .zero = 273.15};
inline constexpr TemperatureScale degF{.degree = K / 1.8, .zero = 459.67};

inline constexpr double mol = 6.02214076e23;  ///< A plain number, for `kcal / mol` and `g / mol`
inline constexpr auto boltzmann_constant = 1.380649e-23 * J / K;

// NOLINTEND(readability-identifier-naming)

}  // namespace visviva::units
