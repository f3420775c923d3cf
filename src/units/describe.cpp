#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "units/parse.hpp"
#include "visviva/dimension.hpp"
#include "visviva/quantity.hpp"

namespace visviva::detail {
namespace {

struct Description {
  Dimension dimension;
  std::string_view noun;
  std::string_view symbol;
  std::string_view example;
};

constexpr std::array descriptions{
    Description{{}, "a plain number", "", "0.5"},
    Description{Length::dimension, "a length", "m", "2 m"},
    Description{Area::dimension, "an area", "m^2", "2 m^2"},
    Description{Volume::dimension, "a volume", "m^3", "2 m^3"},
    Description{Mass::dimension, "a mass", "kg", "3 kg"},
    Description{Time::dimension, "a time", "s", "5 s"},
    Description{Angle::dimension, "an angle", "rad", "30 deg"},
    Description{Speed::dimension, "a speed", "m/s", "20 m/s"},
    Description{Acceleration::dimension, "an acceleration", "m/s^2", "9.81 m/s^2"},
    Description{AngularSpeed::dimension, "an angular speed", "rad/s", "60 rpm"},
    Description{AngularAcceleration::dimension, "an angular acceleration", "rad/s^2", "2 rad/s^2"},
    Description{Frequency::dimension, "a frequency", "1/s", "2 Hz"},
    Description{Force::dimension, "a force", "N", "10 N"},
    Description{Torque::dimension, "a torque", "N m", "50 N m"},
    Description{Energy::dimension, "an energy", "J", "100 J"},
    Description{Power::dimension, "a power", "W", "100 W"},
    Description{Momentum::dimension, "a momentum", "kg m/s", "5 kg m/s"},
    Description{AngularMomentum::dimension, "an angular momentum", "kg m^2/s", "5 kg m^2/s"},
    Description{MomentOfInertia::dimension, "a moment of inertia", "kg m^2", "2 kg m^2"},
    Description{Density::dimension, "a density", "kg/m^3", "1000 kg/m^3"},
    Description{Dimension{.length = -3}, "a number density", "1/m^3", "21 nm^-3"},
    Description{Pressure::dimension, "a pressure", "Pa", "101 kPa"},
    Description{decltype(Pressure{} * Time{})::dimension, "a viscosity", "Pa s", "0.001 Pa s"},
    Description{Stiffness::dimension, "a stiffness", "N/m", "100 N/m"},
    Description{Damping::dimension, "a damping coefficient", "N s/m", "5 N s/m"},
    Description{TorsionStiffness::dimension, "a torsion stiffness", "N m/rad", "10 N m/rad"},
    Description{TorsionDamping::dimension, "a torsion damping coefficient", "N m s/rad", "1 N m s/rad"},
    Description{Temperature::dimension, "a temperature", "K", "20 degC"},
    Description{Current::dimension, "a current", "A", "2 A"},
    Description{Charge::dimension, "a charge", "C", "1e-6 C"},
};

const Description* find_description(Dimension dimension) {
  for (const Description& description : descriptions) {
    if (description.dimension == dimension) return &description;
  }
  return nullptr;
}

// The base units that have a positive exponent: "kg m^2".
std::string numerator_of(Dimension d) {
  const std::array<std::pair<std::string_view, int>, 6> bases{
      {{"kg", d.mass}, {"m", d.length}, {"rad", d.angle}, {"A", d.current}, {"s", d.time}, {"K", d.temperature}}};
  std::string product;
  for (const auto& [symbol, exponent] : bases) {
    if (exponent <= 0) continue;
    if (!product.empty()) product += ' ';
    product += symbol;
    if (exponent > 1) product += '^' + std::to_string(exponent);
  }
  return product;
}

}  // namespace

std::string si_symbol(Dimension dimension) {
  if (const Description* known = find_description(dimension)) return std::string(known->symbol);
  std::string above = numerator_of(dimension);
  const std::string below = numerator_of(Dimension{} / dimension);
  if (below.empty()) return above;
  return (above.empty() ? "1" : above) + '/' + (below.find(' ') == std::string::npos ? below : '(' + below + ')');
}

std::string describe(Dimension dimension) {
  const Description* known = find_description(dimension);
  return known != nullptr ? std::string(known->noun) : "a quantity in " + si_symbol(dimension);
}

std::string example_of(Dimension dimension) {
  const Description* known = find_description(dimension);
  return known != nullptr ? std::string(known->example) : "2 " + si_symbol(dimension);
}

std::string what_is_needed(Dimension dimension) {
  return describe(dimension) + " is needed, such as \"" + example_of(dimension) + '"';
}

bool needs_unit(Dimension dimension) { return dimension.angle > 0; }

}  // namespace visviva::detail
