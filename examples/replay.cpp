// Records a world from C++, with things of its own beside the bodies, and writes replay.html.
#include <iostream>
#include <visviva/replay.hpp>
#include <visviva/visviva.hpp>

using namespace visviva;
using namespace visviva::units;

int main() {
  World world({.name = "A shot at a target"});
  world.add_body({.type = BodyType::Static, .shape = Plane{}});
  const Body ball = world.add_body(
      {.name = "ball", .shape = Sphere{20 * cm}, .position = Vec3{0, 1, 0} * m, .velocity = polar(20 * mph, 50 * deg)});
  const Vector3<Length> target = Vec3{8, 1, 0} * m;

  Replay replay;
  replay.set_color(ball, parse_color("tomato"));
  while (world.time() < 2 * s) {
    Drawing extra;
    extra.shapes.push_back({.name = "target", .shape = Sphere{50 * cm}, .pose = {target}, .look = {.opacity = 0.4}});
    extra.lines.push_back({.lines = {{ball.position(), target}}, .look = {.toggle = "Sight line"}});
    extra.series.push_back({.name = "Distance to go", .value = magnitude(target - ball.position())});
    replay.record(world, extra);
    world.step();
  }
  replay.write("replay.html");
  std::cout << "Open replay.html in a browser\n";
}
