#pragma once

#include <cstdint>

#include "support/random.hpp"
#include "visviva/visviva.hpp"

namespace visviva::test {

/// Soft, stiff and torsion springs, on a body and on points.
inline void add_springs(World& world) {
  using namespace units;
  const Body weight = world.add_body({.shape = Box{Vec3{0.2, 0.3, 0.4} * m}, .position = Vec3{0, 2, -4} * m});
  const Point bead = world.add_point({.position = Vec3{1, 2, -4} * m});
  const Point bob = world.add_point({.position = Vec3{1, 2, -6} * m});
  world.add_spring({.between = {"world", weight},
                    .anchors = {{Vec3{0, 3, -4} * m, Vec3{0.1, 2.1, -4} * m}},
                    .frequency = 2 * Hz,
                    .damping_ratio = 0.1});
  world.add_spring({.between = {"world", weight}, .frequency = 1 * Hz, .axis = Vec3{0, 1, 0}});
  world.add_spring({.between = {weight, bead}, .stiffness = 1e8 * N / m});
  world.add_spring({.between = {"world", bob}, .stiffness = 100 * N / m});
}

/// Two chains of limited hinges, one hung from a motor and so solved directly, and one loose and so iterated.
inline void add_chains(World& world) {
  using namespace units;
  for (const bool hung : {true, false}) {
    ObjectRef previous;
    for (int i = 0; i < 7; ++i) {
      const Vec3 place{0.4 * i, hung ? 2.0 : 0.8, hung ? -2.0 : -4.0};
      const Body link = world.add_body({.shape = Box{Vec3{0.36, 0.1, 0.15} * m},
                                        .position = place * m,
                                        .angular_velocity = Vec3{1, 0, 2} * rad / s});
      JointDef def{.type = i % 3 == 2 ? JointType::Ball : JointType::Hinge,
                   .between = {previous, link},
                   .anchor = (place - Vec3{0.2, 0, 0}) * m,
                   .axis = i % 3 == 2 ? Vec3{1, 0, 0} : Vec3{0, 0, 1},
                   .limits = {{-30 * deg, 30 * deg}}};
      if (def.type == JointType::Ball) def.cone = 20 * deg;
      if (i == 0) def.motor = Motor{.velocity = -10 * rpm, .max_torque = 50 * N * m};
      if (i != 0 || hung) world.add_joint(def);
      previous = link;
    }
  }
}

/// Every kind of shape, body and material, heaped on a plane and stirred. At a side of 12 or more, the heap is an
/// island that threads share, and the stacks around it fill several groups.
inline World busy_scene(int side, const Execution& execution) {
  using namespace units;
  World world({}, execution);
  world.set_material({.name = "rubber", .restitution = 0.6, .rolling_resistance = 0.02});
  world.set_material({.name = "wood", .static_friction = 0.6, .kinetic_friction = 0.4});
  world.add_body({.type = BodyType::Static, .shape = Plane{}});
  world.add_body({.type = BodyType::Kinematic,
                  .shape = Box{Vec3{3, 0.4, 0.2} * m},
                  .position = Vec3{1, 0.2, 1} * m,
                  .angular_velocity = Vec3{0, 20, 0} * rpm});
  world.add_point({.velocity = polar(30 * mph, 40 * deg, 10 * deg), .force = Vec3{1, 2, 3} * N});
  world.add_character({.position = Vec3{-1, 0, 0} * m, .walk = Vec3{2, 0, 2} * m / s});
  add_springs(world);

  add_chains(world);

  Random random(7);
  const Shape block = Box{Vec3{0.5, 0.5, 0.5} * m};
  const Shape shapes[] = {block, Sphere{0.25 * m}, Capsule{0.15 * m, 0.25 * m}, random.hull(20, 0.35),
                          Shape(Box{Vec3{0.4, 0.2, 0.3} * m}).placed(random.pose(2 * cm))};
  const char* const materials[] = {"default", "default", "rubber", "wood"};
  for (int i = 0; i < side; ++i) {
    for (int j = 0; j < side; ++j) {
      for (int layer = 0; layer < 3; ++layer)
        world.add_body({.shape = block, .position = Vec3{i * 0.5, 0.25 + layer * 0.5, j * 0.5 + 3} * m});
      for (int layer = 0; layer < 3; ++layer) {
        world.add_body({.shape = shapes[random.below(std::size(shapes))],
                        .material = materials[random.below(std::size(materials))],
                        .position = Vec3{i * 0.55, 1.9 + layer * 0.6, j * 0.55 + 1} * m,
                        .rotation = random.pose({}).rotation,
                        .angular_velocity = random.vector_of(3 * rad / s),
                        .angular_damping = 0.1 * layer / s});
        world.add_body({.shape = block, .position = Vec3{-5.0 - i, 0.25 + layer * 0.5, 1.0 * j} * m});
      }
    }
  }
  return world;
}

/// The same in a wind and flooded by a river, with locks on some bodies and more that float.
inline World stormy_scene(int side, const Execution& execution) {
  using namespace units;
  World world = busy_scene(side, execution);
  world.set_air(AirDef{.temperature = 30 * degC, .humidity = 0.5, .wind = Vec3{9, 0, 3} * m / s});
  world.set_water(
      {.level = 1.2 * m, .current = Vec3{0.5, 0, 0} * m / s, .bounds = {{Vec2{-3, 0} * m, Vec2{50, 0} * m}}});
  for (const Body& body : world.bodies()) {
    const std::uint32_t index = body.id().index;
    BodyDef def = body.definition();
    def.lock_position = {index % 11 == 0, false, index % 5 == 0};
    def.lock_rotation = {index % 5 == 0, index % 4 == 0, index % 13 == 0};
    body.redefine(def);
  }
  Random random(9);
  double x = 20;
  for (const Shape& shape :
       {circle(0.3 * m), Shape(Cone{}), polygon({{}, Vec2{1, 0} * m, Vec2{0.3, 0.3} * m, Vec2{0, 1} * m})})
    world.add_body(
        {.shape = shape, .mass = 1 * kg, .position = Vec3{x += 3, 2, 0} * m, .rotation = random.pose({}).rotation});
  return world;
}

/// Of the state after each tenth step, and of every event.
inline std::uint64_t history_hash(World world, int steps) {
  std::uint64_t hash = 0;
  const auto add = [&](std::uint64_t value) { hash = hash * 1099511628211U + value; };
  for (int step = 1; step <= steps; ++step) {
    world.step();
    if (step % 10 == 0) add(world.state_hash());
    for (const Event& event : world.events())
      for (const std::uint32_t part : {static_cast<std::uint32_t>(event.type), event.a.index, event.b.index}) add(part);
  }
  return hash;
}

}  // namespace visviva::test
