// Times steps of point masses and particles: speed_points [THREADS [SCENE]]
#include <cstddef>
#include <vector>
#include <visviva/visviva.hpp>

#include "own_scenes.h"

using namespace visviva;
using namespace visviva::units;

namespace {

constexpr int million = 1'000'000;

/// The place of a point in a cubic grid with that many to a side.
Vec3 cell(int index, int side) {
  const int row = index / side;
  const int layer = row / side;
  return {1.0 * (index % side), 1.0 * (row % side), 1.0 * layer};
}

void add_free_points(World& world) {
  for (int i = 0; i < million; ++i) world.add_point({.position = cell(i, 100) * m, .velocity = cell(i, 77) * m / s});
}

/// Runs until as many die as leave.
void fill(World& world, const EmitterDef& def) {
  world.add_emitter(def);
  while (world.time() < def.lifetime * (1 + def.lifetime_spread)) world.step();
}

EmitterDef fountain(int alive) {
  return {.position = Vec3{0, 1, 0} * m,
          .velocity = Vec3{0, 5, 0} * m / s,
          .spread = 30 * deg,
          .speed_spread = 0.2,
          .rate = alive / (2 * s),
          .lifetime = 2 * s,
          .lifetime_spread = 0.25,
          .radius = 5 * mm};
}

void add_particles(World& world) { fill(world, fountain(million)); }

void add_particles_in_air(World& world) {
  world.set_air(AirDef{});
  add_particles(world);
}

void add_bouncing_particles(World& world) {
  world.set_material({.restitution = 0.5});
  world.add_body({.type = BodyType::Static, .shape = Plane{}});
  EmitterDef def = fountain(100'000);
  def.collides = true;
  fill(world, def);
}

void add_cluster(World& world) {
  world.add_interaction({.constant = from_si<GravitationalConstant>(1e-3), .softening = 0.1 * m});
  for (int i = 0; i < 4096; ++i) world.add_point({.position = cell(i, 16) * m});
}

void add_lattice(World& world) {
  constexpr int side = 32;
  world.redefine({.substeps = 8});
  std::vector<Point> points;
  for (int i = 0; i < side * side * side; ++i) {
    const Vec3 place = cell(i, side);
    points.push_back(world.add_point({.position = place * m, .fixed = place.y == side - 1}));
    for (const int stride : {1, side, side * side}) {
      if (i / stride % side == 0) continue;
      world.add_spring(
          {.between = {points.back(), points[static_cast<std::size_t>(i - stride)]}, .stiffness = 1e4 * N / m});
    }
  }
}

constexpr speed::OwnScene scenes[] = {{"points", add_free_points},    {"particles", add_particles},
                                      {"drag", add_particles_in_air}, {"bounce", add_bouncing_particles},
                                      {"gravitation", add_cluster},   {"lattice", add_lattice}};

}  // namespace

int main(int argc, char** argv) { return speed::time_scenes(scenes, 100, {argv, static_cast<std::size_t>(argc)}); }
