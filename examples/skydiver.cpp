// A skydiver jumps from 4 km on a warm day. The air thickens on the way down, so the fall slows even before the
// parachute opens.
#include <iostream>
#include <visviva/visviva.hpp>

using namespace visviva;
using namespace visviva::units;

int main() {
  World world;
  world.set_air(AirDef{.temperature = 25 * degC, .humidity = 0.4, .wind = Vec3{3, 0, 0} * m / s});
  const Body diver = world.add_body({.shape = Capsule{0.2 * m, 1.4 * m},
                                     .mass = 85 * kg,
                                     .position = Vec3{0, 4, 0} * km,
                                     .drag_coefficient = 1,
                                     .drag_area = 0.5 * m * m});

  const auto fall_to = [&](Length height) {
    while (diver.position().y > height) world.step();
    std::cout << "At " << height.in(m) << " m, in air of " << world.air_at(diver.position()).density << ": "
              << -diver.velocity().y.in(kph) << " km/h\n";
  };
  for (const Length height : {3 * km, 2 * km, 1 * km}) fall_to(height);

  BodyDef open = diver.definition();
  open.drag_area = 50 * m * m;
  diver.redefine(open);
  fall_to(0 * m);
  std::cout << "The landing is " << diver.position().x.in(m) << " m downwind, after " << world.time().in(s) << " s\n";
}
