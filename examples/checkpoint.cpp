// Saves a run halfway, and finishes it from the file just as it would have ended.
#include <filesystem>
#include <iostream>
#include <span>
#include <visviva/snapshot_file.hpp>
#include <visviva/visviva.hpp>

using namespace visviva;
using namespace visviva::units;

namespace {

void run_until(World& world, Time time) {
  while (world.time() < time) world.step();
}

void swirl(const PointBatch& points, std::span<Vector3<Force>> forces) {
  for (std::size_t i = 0; i < forces.size(); ++i) forces[i].x = points.velocities[i].y * (0.5 * kg / s);
}

}  // namespace

int main() {
  World world;
  world.add_body({.type = BodyType::Static, .shape = Plane{}});
  const Shape crate = Box{Vec3{0.4, 0.4, 0.4} * m};
  for (int level = 0; level < 8; ++level)
    world.add_body({.shape = crate, .position = Vec3{0.1 * level, 0.2 + 0.4 * level, 0} * m});
  world.add_point({.name = "leaf", .position = Vec3{0, 30, 3} * m});
  world.set_force_law("swirl", swirl);

  run_until(world, 1 * s);
  write_snapshot(world, "checkpoint.vvs");
  run_until(world, 2 * s);

  World resumed = read_snapshot("checkpoint.vvs").world;
  std::filesystem::remove("checkpoint.vvs");
  resumed.set_force_law("swirl", swirl);  // A file holds only the law's name.
  run_until(resumed, 2 * s);

  const bool same = resumed.state_hash() == world.state_hash();
  std::cout << "The leaf is at " << resumed.point("leaf").position() << '\n'
            << std::boolalpha << "The same as the unbroken run: " << same << '\n';
  return same ? 0 : 1;
}
