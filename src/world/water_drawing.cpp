#include "world/water_drawing.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "geometry/shape_fields.hpp"
#include "units/raw.hpp"

namespace visviva::detail {
namespace {

constexpr std::array axes{&Vec3d::x, &Vec3d::y, &Vec3d::z};

Quatd turning_y_to(const Vec3d& up) {
  const Quatd turn{cross(unit_axis(1), up), 1 + up.y};
  return turn.w > 1e-12 ? normalized(turn) : Quatd{unit_axis(0), 0};
}

/// The least width across the water, which is infinite for a sea.
double width_of(const Water& water, int vertical) {
  const Vec3d size = water.high - water.low;
  return std::min(component(size, (vertical + 1) % 3), component(size, (vertical + 2) % 3));
}

/// A thin slice in the xy plane. A surface that ran toward the camera would hide the scene.
Water section_of(Water water) {
  constexpr double reach = 1e4;
  constexpr double half_thickness = 1e-4;
  for (const auto axis : axes) {
    if (std::isfinite(water.low.*axis)) continue;
    water.high.*axis = reach + std::abs(to_si(water.def.level));
    water.low.*axis = -(water.high.*axis);
  }
  water.low.z = -half_thickness;
  water.high.z = half_thickness;
  return water;
}

/// For water whose surface is at right angles to an axis.
void make_block(const Water& water, const Vec3d& up, DrawnShape& drawn) {
  const int vertical = largest_axis(absolute(up));
  const double width = width_of(water, vertical);
  Vec3d center{};
  Vec3d size = uniform(1000 * width);
  for (const auto axis : axes) {
    if (std::isinf(water.low.*axis)) continue;
    center.*axis = (water.low.*axis + water.high.*axis) / 2;
    // A little short of the walls that hold it, with which it would flicker.
    size.*axis = water.high.*axis - water.low.*axis - width / 500;
  }
  const auto axis = axes.at(vertical);
  const double bottom = std::min(water.low.*axis * up.*axis, water.high.*axis * up.*axis);
  const double top =
      std::min(to_si(water.def.level), std::max(water.low.*axis * up.*axis, water.high.*axis * up.*axis));
  size.*axis = std::isinf(bottom) ? width / 1000 : (top - bottom) * 0.999;
  size = lower(upper(size, uniform(range::shape_size.low)), uniform(range::shape_size.high));
  center.*axis = (top - size.*axis / 2) * up.*axis;
  drawn.shape = Box{with_unit<Length>(size)};
  drawn.pose = {with_unit<Length>(center)};
}

}  // namespace

DrawnShape drawn_water(const Water& water, const Vec3d& gravity, bool flat) {
  DrawnShape drawn{.name = water.def.name.empty() ? "water" : water.def.name,
                   .look = {.color = Color{40, 140, 215}, .opacity = 0.45, .toggle = "Water"}};
  const Vec3d up = upward(gravity);
  const int vertical = largest_axis(absolute(up));
  const bool is_level = std::abs(component(up, vertical)) > 1 - 1e-12;
  if (is_level && flat && vertical != 2) {
    make_block(section_of(water), up, drawn);
  } else if (is_level && std::isfinite(width_of(water, vertical))) {
    make_block(water, up, drawn);
  } else {
    drawn.shape = Plane{};
    drawn.pose = to_pose({up * to_si(water.def.level), turning_y_to(up)});
  }
  return drawn;
}

}  // namespace visviva::detail
