#pragma once

#include <vector>

#include "support/random.hpp"
#include "visviva/visviva.hpp"

namespace visviva::test {

/// `side`² cars of all kinds on rough ground with planks and boulders, some parked and one towing.
inline World car_scene(int side, const Execution& execution) {
  using namespace units;
  World world({}, execution);
  Random random(21);
  HeightField ground{std::vector(120, std::vector<Length>(120)), 1 * m};
  for (std::vector<Length>& row : ground.heights)
    for (Length& height : row) height = random.between(-0.06, 0) * m;
  world.add_body(
      {.type = BodyType::Static, .shape = ground, .material = "wet_road", .position = Vec3{-30, 0, -30} * m});
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side;
    const Vec3 place{7.0 * row, 0, 4.0 * (i % side)};
    const bool parked = i % 5 == 4;
    world.add_car({.material = "tire",
                   .engine = i % 4 == 1 ? EngineType::Electric : EngineType::Combustion,
                   .drive = static_cast<DrivenWheels>(i % 3),
                   .differential = static_cast<DifferentialType>(i % 2),
                   .traction_control = i % 3 == 0,
                   .position = place * m,
                   .speed = (parked ? 0 : random.between(0, 15)) * m / s,
                   .throttle = parked ? 0 : random.between(0, 1),
                   .brake = parked ? 1.0 : 0.0,
                   .steer = random.between(-10, 10) * deg});
    world.add_body({.shape = i % 2 == 0 ? Shape(Box{Vec3{0.5, 0.06, 1} * m}) : Shape(Sphere{0.05 * m}),
                    .position = (place + Vec3{3, 0.06, 0.75}) * m});
  }
  const Car trailer = world.add_car({.mass = 400 * kg,
                                     .axles = {{.offset = -0.2 * m}},
                                     .engine = EngineType::None,
                                     .position = Vec3{-4.6, 0, 0} * m});
  world.add_joint({.type = JointType::Ball, .between = {world.cars()[0], trailer}, .anchor = Vec3{-2.6, 0.4, 0} * m});
  return world;
}

}  // namespace visviva::test
