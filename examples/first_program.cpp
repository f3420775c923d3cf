// Kicks a ball and prints its height a second later.
#include <iostream>
#include <visviva/visviva.hpp>

using namespace visviva;
using namespace visviva::units;

int main() {
  World world;
  world.add_body({.type = BodyType::Static, .shape = Plane{}});
  Body ball = world.add_body({.shape = Sphere{11 * cm},
                              .mass = 430 * g,
                              .position = Vec3{0, 1, 0} * m,
                              .velocity = polar(60 * mph, 30 * deg)});
  for (int i = 0; i < 60; ++i) world.step();
  Length height = ball.position().y;  // Mass height = ... does not compile, and says why in a line
  std::cout << height.in(ft) << " ft\n";
}
