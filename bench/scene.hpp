// A benchmark scene, in terms that belong to no engine. Units are SI and y is up.
#pragma once

#include <array>
#include <cmath>
#include <string>
#include <vector>

namespace speed {

struct V3 {
  float x = 0, y = 0, z = 0;
};
inline V3 operator+(V3 a, V3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline V3 operator-(V3 a, V3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline V3 operator*(V3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
inline float dot(V3 a, V3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline V3 cross(V3 a, V3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
inline float length(V3 a) { return std::sqrt(dot(a, a)); }
inline V3 unit(V3 a) { return a * (1 / length(a)); }
inline V3 perpendicular(V3 a) { return unit(cross(a, std::abs(a.y) < 0.9f ? V3{0, 1, 0} : V3{1, 0, 0})); }

struct Pose {
  V3 p, q;  // position; vector part of the quaternion
  float w = 1;
  V3 rotate(V3 v) const { return v + cross(q, cross(q, v) + v * w) * 2; }
  V3 unrotate(V3 v) const { return Pose{{}, q, -w}.rotate(v); }
  V3 toWorld(V3 v) const { return p + rotate(v); }
  V3 toLocal(V3 v) const { return unrotate(v - p); }
};

enum class Kind { box, sphere, capsule, hull, mesh };

struct Shape {
  Kind kind;
  float mass = 0;
  V3 inertia, half;                  // mass and inertia are for engines that cannot derive them
  float radius = 0, halfHeight = 0;  // capsules lie along y
  std::vector<V3> points;
  std::vector<int> indices;  // counter-clockwise triangles
};

struct Body {
  int shape;
  bool dynamic, collides;
  Pose pose;
};

struct Joint {  // jointed bodies do not collide with each other
  int a, b;
  bool hinge;
  V3 anchor, axis;              // world frame, at the start pose
  float limit = 0;              // a hinge turns within +-limit, or freely if that is zero
  float speed = 0, torque = 0;  // of its motor, if it has one
};

struct Ray {
  V3 origin, direction;
  float range;
};

struct Cloth {
  std::vector<V3> points;
  std::vector<std::array<int, 2>> edges, diagonals;
  std::vector<std::array<int, 3>> faces;
  float mass = 0, thickness = 0;
};

// Lennard-Jones atoms in reduced units, which start on a periodic fcc lattice.
struct Fluid {
  int cells = 0, seed = 0;
  double density = 0, temperature = 0, cutoff = 0;
};

// Family cars, each of which is one of the bodies. Their frames are on the ground, and they face +x.
struct Traffic {
  std::vector<int> cars;
  float throttle = 0, steer = 0, period = 0;

  // The angle of a car's front wheels at a time, to the left. Each car has its own phase.
  float steer_at(size_t car, float time) const {
    return steer * std::sin(6.2831853f * time / period + static_cast<float>(car));
  }
};

// A pinhole with y up. If the scene has steps, it flies and takes depth and optical flow after each.
struct Camera {
  int width = 0, height = 0;
  V3 eye, target, velocity;
  float fov = 0, range = 0;
};

struct Scene {
  int steps = 0;
  float dt = 0, gravity = 0, friction = 0, density = 0, floor = 0;
  // With any, bodies may sleep, and these steps come before the timed ones.
  int settling_steps = 0;
  // Separate worlds that each hold the scene.
  int worlds = 1;
  // Before each step, so many dynamic bodies in turn are removed, and added again where they began.
  int churn = 0;
  std::vector<Shape> shapes;
  std::vector<Body> bodies;
  std::vector<Joint> joints;
  std::vector<int> tops;
  std::vector<Ray> rays;
  Camera camera;
  Cloth cloth;
  Fluid fluid;
  Traffic traffic;
};

// Reads a file that scenes.py wrote; README.md gives the format.
Scene read_scene(const std::string& path);

// Ends the program with a message and exit status 1.
[[noreturn]] void fail(const std::string& why);

}  // namespace speed
