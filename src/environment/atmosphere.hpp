#pragma once

#include <array>

#include "base/linear.hpp"
#include "visviva/fluids.hpp"

namespace visviva::detail {

/// The air at one height.
struct AirSample {
  double temperature = 0;
  double pressure = 0;
  /// The share of its molecules that are water.
  double vapor = 0;
  double density = 0;

  [[nodiscard]] double speed_of_sound() const;
  [[nodiscard]] double viscosity() const;
};

/// The layers of the ICAO standard atmosphere, all made warmer or colder by the same amount, and in hydrostatic balance
/// with the pressure at height zero. Above 80 km the temperature stays as it is there, and below −5 km everything does.
class Atmosphere {
 public:
  /// Throws `Error` for a bad definition.
  explicit Atmosphere(AirDef def);

  [[nodiscard]] const AirDef& definition() const { return def_; }
  [[nodiscard]] Vec3d wind() const;
  [[nodiscard]] AirSample at(double height) const;
  [[nodiscard]] AirState state_at(double height) const;

 private:
  /// Heights are geopotential.
  struct Layer {
    double base;
    /// In K/m.
    double gradient;
    double temperature = 0;
    double pressure = 0;

    [[nodiscard]] AirSample dry_at(double height) const;
  };

  void stack_layers(double sea_level_temperature, double sea_level_pressure);
  [[nodiscard]] AirSample dry_at(double height) const;
  [[nodiscard]] double vapor_in(const AirSample& air) const;

  AirDef def_;
  std::array<Layer, 8> layers_{{{0, -0.0065},
                                {11'000, 0},
                                {20'000, 0.001},
                                {32'000, 0.0028},
                                {47'000, 0},
                                {51'000, -0.0028},
                                {71'000, -0.002},
                                {80'000, 0}}};
  double ground_vapor_ = 0;
};

}  // namespace visviva::detail
