// Writes the replays that the browser tests need and that no scene file can make. Each thing has a pure color of its
// own, by which the tests find it.
#include <cmath>
#include <filesystem>
#include <functional>
#include <iostream>
#include <map>
#include <string>
#include <visviva/replay.hpp>
#include <visviva/visviva.hpp>

using namespace visviva;
using namespace visviva::units;

namespace {

constexpr Color red{255, 0, 0};
constexpr Color green{0, 255, 0};
constexpr Color blue{0, 0, 255};
constexpr Color magenta{255, 0, 255};

Vector3<Length> at(double x, double y, double z = 0) { return Vec3{x, y, z} * m; }

World still_world(Time step = 0.1 * s) { return World({.gravity = {}, .step = step}, {.threads = 1}); }

/// An upright square whose upper edge is at `top`, and which ripples.
DrawnTriangles flag(double top) {
  constexpr std::uint32_t side = 12;
  DrawnTriangles drawn{.name = "flag", .look = {.color = red}};
  for (std::uint32_t i = 0; i < side; ++i) {
    for (std::uint32_t j = 0; j < side; ++j) {
      drawn.points.push_back(at(2.0 * i / side, top * j / (side - 1), 0.1 * std::sin(i + 3 * top)));
      const std::uint32_t last = i * side + j;
      if (i > 0 && j > 0)
        drawn.triangles.insert(drawn.triangles.end(),
                               {{last, last - 1, last - side}, {last - 1, last - side - 1, last - side}});
    }
  }
  return drawn;
}

/// In 11 frames the flag grows from 1 m to 3 m, the beads go from 1 to 11, and the line rises.
Replay things() {
  World world = still_world();
  Replay replay({.name = "Things"});
  for (int frame = 0; frame <= 10; ++frame, world.step()) {
    const double t = frame / 10.0;
    Drawing extra{.triangles = {flag(1 + 2 * t)}};
    DrawnPoints& beads = extra.points.emplace_back(DrawnPoints{.radius = 12 * cm, .look = {.color = green}});
    for (int i = 0; i <= frame; ++i) beads.points.push_back(at(-1, 0.3 * i));
    extra.lines.push_back(
        {.lines = {{at(-3, 3 * t), at(-2, 3 * t)}}, .look = {.color = blue, .toggle = "<b>Beam</b>"}});
    extra.shapes.push_back(
        {.name = "marker", .shape = Sphere{30 * cm}, .pose = {at(3, t)}, .look = {.color = magenta}});
    extra.series.push_back({.name = "Thrust", .value = 100 * t * t * N});
    extra.series.push_back({.name = "Wind", .value = Vec3{1, 2, t} * (m / s)});
    extra.series.push_back({.name = "root", .value = frame < 5 ? std::nan("") : std::sqrt(t), .plot = "Ratios"});
    extra.series.push_back({.name = "tiny", .value = 1e-21 * t * J});
    replay.record(world, extra);
  }
  return replay;
}

/// A red ball grows at frame 3 and goes at frame 6, when a green one takes over its index. The world is then rolled
/// back from frame 9 to frame 7, and the green one is given another speed.
Replay changes() {
  World world = still_world();
  Replay replay({.colors = {{"first", red}, {"second", green}}});
  const auto run = [&](int frames) {
    for (int i = 0; i < frames; ++i, world.step()) replay.record(world);
  };
  const Body first = world.add_body({.name = "first", .shape = Sphere{50 * cm}});
  run(3);
  first.set_shape(Sphere{1 * m});
  run(3);
  world.remove(first);
  const Body second = world.add_body({.name = "second", .shape = Box{}, .velocity = Vec3{1, 0, 0} * (m / s)});
  run(1);
  const Snapshot saved = world.save();
  run(3);
  world.restore(saved);
  second.set_velocity(Vec3{-2, 0, 0} * (m / s));
  run(2);
  return replay;
}

/// Each frame shows another kind of shape, about 2 m wide.
Replay shapes() {
  const std::vector<Vector3<Length>> corners{at(-1, -1, 1), at(1, -1, 1), at(0, -1, -1), at(0, 1)};
  const Shape shapes[] = {Sphere{1 * m},
                          Box{at(2, 1, 1)},
                          Capsule{50 * cm, 1 * m},
                          Cylinder{50 * cm, 2 * m},
                          Cone{1 * m, 2 * m},
                          Hull{corners},
                          Mesh{corners, {{0, 1, 3}, {1, 2, 3}}},
                          Shape(HeightField{{{1 * m, 0 * m, 0 * m}, {1.5 * m, 1 * m, 0 * m}, {1 * m, 0 * m, 0 * m}}})
                              .placed({at(-1, -1, -1)}),
                          Compound{{Shape(Box{}).placed({at(-0.7, 0)}), Shape(Cone{}).placed({at(0.7, 0)})}}};
  World world = still_world();
  Replay replay;
  for (const Shape& shape : shapes) {
    replay.record(world, {.shapes = {{.name = "shape", .shape = shape, .look = {.color = red}}}});
    world.step();
  }
  return replay;
}

/// Far more than fits: the height of "p[i]" is i + sin(t) meters, for 300 s and one step.
Replay long_run() {
  World world = still_world(0.01 * s);
  Replay replay({.max_bytes = 1'000'000});
  for (int frame = 0; frame <= 30'001; ++frame, world.step()) {
    Drawing extra;
    for (int i = 0; i < 20; ++i)
      extra.shapes.push_back({.name = "p[" + std::to_string(i) + "]", .pose = {at(i, i + std::sin(frame * 0.01))}});
    replay.record(world, extra);
  }
  return replay;
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, std::function<Replay()>> samples{
      {"things", things}, {"changes", changes}, {"shapes", shapes}, {"long", long_run}};
  if (argc != 3 || !samples.contains(argv[1])) {
    std::cerr << "Usage: replay_samples things|changes|shapes|long FILE\n";
    return 2;
  }
  samples.at(argv[1])().write(argv[2]);
}
