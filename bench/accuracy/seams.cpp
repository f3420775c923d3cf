// Bodies that slide over floors that are made of pieces. The floors' tops are y = 0, from x = −2 to 38 and z = −2 to 2.
#include <cmath>

#include "accuracy/bodies.hpp"
#include "accuracy/trial.hpp"

namespace accuracy {
namespace {

void add_row_of_boxes(World& world) {
  for (int i = -2; i < 38; ++i) world.add_body(box({0.5, 0.5, 2}, 0, {i + 0.5, -0.5, 0}));
}

void add_flat_mesh(World& world) {
  const int columns = 41;
  const int rows = 5;
  Mesh mesh;
  for (int i = 0; i < columns; ++i) {
    for (int j = 0; j < rows; ++j) {
      mesh.vertices.push_back({i - 2.0, 0, j - 2.0});
      if (i + 1 == columns || j + 1 == rows) continue;
      const int a = i * rows + j;
      mesh.triangles.insert(mesh.triangles.end(), {{a, a + 1, a + rows + 1}, {a, a + rows + 1, a + rows}});
    }
  }
  world.add_static_mesh(mesh);
}

// The worst of a cube and a ball from 8 starts each, because 10 m/s at 60 Hz meets every seam at the same phase.
double greatest_bump(const Trial& trial, void (*add_floor)(World&)) {
  double worst = 0;
  for (const Shape shape : {Shape::Box, Shape::Sphere}) {
    for (int i = 0; i < 8; ++i) {
      auto world = trial.make({});
      add_floor(*world);
      const int body = world->add_body({shape, {0.25, 0.25, 0.25}, 1, {0.4 + 0.021 * i, 0.25, 0.1 * i}});
      trial.advance(*world, 1);
      world->set_velocity(body, 10 * x_axis, {});
      for (long left = std::lround(3 / trial.dt); left > 0; --left) {
        world->step(trial.dt);
        const State s = world->state(body);
        if (s.position.x > -1.5 && std::abs(s.position.z) < 1.5 && s.position.y > 0) worst = worse(worst, s.velocity.y);
      }
    }
  }
  return std::abs(worst);
}

}  // namespace

void measure_seams(const Trial& trial) {
  report("Sliding at 10 m/s: bump on a flat mesh", "≤ 0.01 m/s", figure(greatest_bump(trial, add_flat_mesh), 3, "m/s"));
  report("Sliding at 10 m/s: bump on flush boxes", "≤ 0.01 m/s",
         figure(greatest_bump(trial, add_row_of_boxes), 3, "m/s"));
}

}  // namespace accuracy
