#include "vehicle/road_materials.hpp"

#include <algorithm>

namespace visviva::detail {
namespace {

/// With the default material these give 0.95 and 0.77, as a road tire has on dry pavement.
constexpr double tire_static = 1.5;
constexpr double tire_kinetic = 1;

/// A pair takes the geometric mean, so a road has the square of the grip over the tire's part.
MaterialDef road(const char* name, double peak_grip, double locked_grip, double rolling_resistance) {
  const double static_friction = peak_grip * peak_grip / tire_static;
  const double kinetic_friction = std::min(locked_grip * locked_grip / tire_kinetic, static_friction);
  return {.name = name,
          .friction = kinetic_friction,
          .static_friction = static_friction,
          .kinetic_friction = kinetic_friction,
          .rolling_resistance = rolling_resistance};
}

}  // namespace

// Grips are the peaks and ends of the curves in Burckhardt, Fahrwerktechnik: Radschlupf-Regelsysteme (1993).
std::vector<MaterialDef> road_materials() {
  return {{.name = "tire", .friction = tire_kinetic, .static_friction = tire_static, .kinetic_friction = tire_kinetic},
          road("dry_road", 1.17, 0.76, 0),
          road("wet_road", 0.8, 0.51, 0.015),
          road("snow", 0.19, 0.13, 0.025),
          road("ice", 0.05, 0.05, 0)};
}

}  // namespace visviva::detail
