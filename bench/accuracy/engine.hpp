// What an adapter implements. SI units, y up.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "accuracy/algebra.hpp"

namespace accuracy {

constexpr double standard_gravity = 9.81;

struct WorldDef {
  double gravity = standard_gravity;  // acts along -y
  double friction = 0;                // combined coefficient of every pair
  double restitution = 0;             // combined coefficient of every pair
};

enum class Shape { Sphere, Box, Cylinder };

struct BodyDef {
  Shape shape = Shape::Box;
  Vec half;         // half extents; a sphere's are all its radius, and a cylinder lies along y
  double mass = 0;  // 0 is static
  Vec position;
  Quat rotation;
  bool collides = true;
  std::optional<Vec> moments;  // in place of the uniform solid's

  // The principal moments, which adapters pass on unchanged.
  Vec inertia() const {
    if (moments) return *moments;
    const Vec s = scale(half, half);
    if (shape == Shape::Sphere) return 0.4 * mass * s;
    if (shape == Shape::Cylinder) return mass * Vec{s.x / 4 + s.y / 3, s.x / 2, s.x / 4 + s.y / 3};
    return mass / 3 * Vec{s.y + s.z, s.x + s.z, s.x + s.y};
  }
};

struct Mesh {
  std::vector<Vec> vertices;
  std::vector<std::array<int, 3>> triangles;  // counter-clockwise from above
};

struct State {
  Vec position;
  Quat rotation;
  Vec velocity, omega;  // world frame
};

// Default solver settings, but no damping, no sleeping, no velocity caps, gyroscopic torque on.
// Bodies are named by the index that add_body returns. Pivots are in world coordinates.
class World {
 public:
  virtual ~World() = default;
  virtual int add_body(const BodyDef& def) = 0;
  virtual void add_static_mesh(const Mesh& mesh) = 0;
  virtual void add_ball_joint(int a, int b, Vec pivot) = 0;
  // About the z axis; neither body is rotated when this is called.
  virtual void add_hinge(int a, int b, Vec pivot) = 0;
  // Undamped, between the centers; the anchor is static and the body lies along +x from it.
  virtual void add_spring(int anchor, int body, double rest_length, double hertz) = 0;
  virtual void set_velocity(int body, Vec velocity, Vec omega) = 0;
  virtual void step(double dt) = 0;
  virtual State state(int body) const = 0;
};

using Factory = std::function<std::unique_ptr<World>(const WorldDef&)>;

// Runs every case, and prints a line for each figure: its name, what is required and what was measured, between tabs.
void measure(const Factory& make);

}  // namespace accuracy
