// Times steps of cloth that collides with itself, and of soft bodies: speed_soft [THREADS [SCENE]]
#include <cstddef>
#include <visviva/visviva.hpp>

#include "own_scenes.h"

using namespace visviva;
using namespace visviva::units;

namespace {

void add_ground(World& world) { world.add_body({.type = BodyType::Static, .shape = Plane{}}); }

ClothDef sheet_at(double height) {
  return {.size = {2 * m, 2 * m}, .resolution = {64, 64}, .position = Vec3{0, height, 0} * m};
}

void add_drape(World& world) {
  add_ground(world);
  world.add_body({.type = BodyType::Static, .shape = Sphere{0.5 * m}, .position = Vec3{0, 1, 0} * m});
  world.add_cloth(sheet_at(1.75));
}

void add_tablecloth(World& world) {
  add_ground(world);
  world.add_body({.type = BodyType::Static, .shape = Box{Vec3{1.2, 0.75, 0.9} * m}, .position = Vec3{0, 0.375, 0} * m});
  world.add_cloth(sheet_at(1));
}

void add_curtain(World& world) {
  world.set_air(AirDef{.wind = Vec3{2, 0, 1} * m / s});
  ClothDef def = sheet_at(0);
  def.pin = {0, 63};
  world.add_cloth(def);
}

void add_heap(World& world) {
  add_ground(world);
  ClothDef def = sheet_at(1.1);
  def.rotation = Rotation::about({1, 0, 0}, 85 * deg);
  world.add_cloth(def);
}

void add_soft_ball(World& world) {
  add_ground(world);
  world.add_soft_body({.shape = Sphere{0.25 * m}, .element_size = 43 * mm, .position = Vec3{0, 1, 0} * m});
}

constexpr speed::OwnScene scenes[] = {{"drape", add_drape},
                                      {"tablecloth", add_tablecloth},
                                      {"curtain", add_curtain},
                                      {"heap", add_heap},
                                      {"ball", add_soft_ball}};

}  // namespace

int main(int argc, char** argv) { return speed::time_scenes(scenes, 300, {argv, static_cast<std::size_t>(argc)}); }
