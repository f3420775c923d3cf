#include "vehicle/chassis.hpp"

#include "units/raw.hpp"

namespace visviva::detail {

ChassisBounds::ChassisBounds(const CarModel& model)
    : back(model.wheels.back().hub.x),
      front(model.wheels.front().hub.x),
      floor(std::max(0.6 * model.wheels.front().radius, 1.5 * model.wheels.front().travel)),
      roof(floor + std::clamp(2.3 * to_si(model.full.center_of_mass_height), 2.5 * model.wheels.front().radius,
                              6 * model.wheels.front().radius)),
      overhang(2.5 * model.wheels.front().radius) {
  for (const WheelModel& wheel : model.wheels)
    half_width = std::max(half_width, std::abs(wheel.hub.z) + wheel.half_width);
  back -= overhang;
  front += overhang;
}

Shape ChassisBounds::outline() const {
  const double length = front - back;
  const double height = roof - floor;
  // Each is along the car, up from the floor, and a share of the width.
  const Vec3d profile[] = {{back + 0.7 * overhang, 0, 1},
                           {front - 0.7 * overhang, 0, 1},
                           {front, 0.12 * height, 1},
                           {front, 0.45 * height, 1},
                           {back + 0.55 * length, height, 0.75},
                           {back + 0.18 * length, height, 0.75},
                           {back, 0.45 * height, 1},
                           {back, 0.12 * height, 1}};
  Hull hull;
  for (const Vec3d& corner : profile)
    for (const double side : {-half_width, half_width})
      hull.points.push_back(with_unit<Length>({corner.x, floor + corner.y, side * corner.z}));
  return hull;
}

void describe_chassis(const CarDef& car, BodyDef& chassis) {
  chassis.material = car.chassis_material;
  chassis.mass = car.mass;
  chassis.inertia = car.inertia;
  chassis.center_of_mass = Vector3<Length>{{}, car.center_of_mass_height, {}};
  chassis.drag_coefficient = car.drag_coefficient;
  chassis.drag_area = car.frontal_area;
  chassis.layers = car.layers;
  chassis.mask = car.mask;
  chassis.user_data = car.user_data;
}

}  // namespace visviva::detail
