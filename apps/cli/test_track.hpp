#pragma once

#include "visviva/road.hpp"
#include "visviva/scene.hpp"

namespace visviva::detail::cli {

/// A car alone on a level plane of the default material. It has the scene's step, strength of gravity, materials and
/// air, or else the standard air, but no wind.
class TestTrack {
 public:
  /// Throws Error if the scene has no car or no gravity.
  explicit TestTrack(const Scene& scene);

  /// In SI units.
  struct Drive {
    World world;
    Car car;

    [[nodiscard]] double time() const { return to_si(world.time()); }
    [[nodiscard]] double speed() const { return to_si(car.speed()); }
    [[nodiscard]] double distance() const { return to_si(car.position().x); }
  };

  /// The car at the origin, heading along x.
  [[nodiscard]] Drive start(double speed, Gear gear, double throttle = 0) const;

  /// With its defaults.
  [[nodiscard]] const CarDef& car() const { return car_; }
  [[nodiscard]] const RoadLoad& load() const { return load_; }
  [[nodiscard]] double step() const { return to_si(scene_.world.step); }
  [[nodiscard]] double gravity() const { return to_si(load_.gravity); }
  [[nodiscard]] double resistance(double speed) const;
  [[nodiscard]] double peak_grip() const { return peak_grip_; }
  [[nodiscard]] double locked_grip() const { return locked_grip_; }
  [[nodiscard]] double peak_power() const { return peak_power_; }
  /// The car's, with that of its turning wheels.
  [[nodiscard]] double rolling_mass() const { return rolling_mass_; }

 private:
  Scene scene_;
  CarDef car_;
  RoadLoad load_;
  double peak_grip_ = 0, locked_grip_ = 0, peak_power_ = 0, rolling_mass_ = 0;
};

}  // namespace visviva::detail::cli
