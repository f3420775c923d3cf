#pragma once

#include "support/random.hpp"
#include "visviva/visviva.hpp"

namespace visviva::test {

/// Hills, a tiled conveyor, a one-way platform, a trigger and a bat, with every kind of shape thrown among them.
inline World level_scene(int side, const Execution& execution) {
  using namespace units;
  World world({}, execution);
  world.set_material({.name = "rubber", .restitution = 0.7, .rolling_resistance = 0.02});
  Random random(3);
  HeightField hills{std::vector(25, std::vector<Length>(25)), 1 * m, {"", "rubber"}};
  for (std::vector<Length>& row : hills.heights) std::ranges::generate(row, [&] { return random.between(0, 0.4) * m; });
  hills.cell_materials.assign(24, std::vector<std::uint32_t>(24));
  for (std::vector<std::uint32_t>& row : hills.cell_materials)
    std::ranges::generate(row, [&] { return random.below(2); });
  world.add_body({.type = BodyType::Static, .shape = hills, .position = Vec3{-8, -0.5, -8} * m});
  for (int tile = 0; tile < 4; ++tile)
    world.add_body({.type = BodyType::Static,
                    .shape = Box{},
                    .position = Vec3{1.0 * tile, -0.3, 0} * m,
                    .surface_velocity = Vec3{2, 0, 0} * m / s});
  const Shape board = Box{Vec3{3, 0.1, 1} * m};
  world.add_body({.type = BodyType::Static, .shape = board, .position = Vec3{1, 1.5, 2} * m, .one_way = Vec3{0, 1, 0}});
  world.add_body({.type = BodyType::Static, .shape = board, .position = Vec3{1, 0.8, 1} * m, .trigger = true});
  world.add_body({.type = BodyType::Kinematic,
                  .shape = board,
                  .position = Vec3{-1, 0.8, 1} * m,
                  .angular_velocity = Vec3{0, 0, 15} * rad / s});

  const Mesh wedge{{{}, Vec3{0.6, 0, 0} * m, Vec3{0, 0.5, 0} * m, Vec3{0, 0, 0.4} * m},
                   {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};
  const Shape can = Cylinder{0.2 * m, 0.4 * m};
  const Shape shapes[] = {can,
                          Cone{0.25 * m, 0.5 * m},
                          wedge,
                          Sphere{0.1 * m},
                          Capsule{0.1 * m, 0.3 * m},
                          Compound{{can, Shape(Sphere{0.2 * m}).placed({Vec3{0.2, 0.2, 0} * m})}, {"", "rubber"}}};
  for (int i = 0; i < side; ++i)
    for (int j = 0; j < side; ++j)
      for (int layer = 0; layer < 3; ++layer)
        world.add_body({.shape = shapes[random.below(std::size(shapes))],
                        .position = Vec3{0.8 * i, 0.8 + 0.8 * layer, 0.8 * j} * m,
                        .rotation = random.pose({}).rotation,
                        .velocity = random.vector_of((random.one_in(8) ? 40 : 3) * m / s),
                        .layers = 1U << random.below(2),
                        .mask = random.one_in(4) ? 1 : all_layers});
  return world;
}

}  // namespace visviva::test
