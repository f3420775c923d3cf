// The bodies that the cases are made of, and their momentum and energy.
#pragma once

#include "accuracy/engine.hpp"

namespace accuracy {

inline BodyDef sphere(double r, double mass, Vec p) { return {Shape::Sphere, {r, r, r}, mass, p}; }
inline BodyDef box(Vec half, double mass, Vec p, Quat q = {}) { return {Shape::Box, half, mass, p, q}; }
inline BodyDef cube(double mass, Vec p, Quat q = {}) { return box({0.5, 0.5, 0.5}, mass, p, q); }
inline BodyDef no_contacts(BodyDef def) {
  def.collides = false;
  return def;
}

inline int add_anchor(World& world) { return world.add_body(no_contacts(sphere(0.05, 0, {}))); }

// A static slab, 2 m thick, whose top face passes through `origin`.
inline void add_ground(World& world, double half_width, Quat tilt = {}, Vec origin = {}) {
  world.add_body(box({half_width, 1, half_width}, 0, origin - rotate(tilt, y_axis), tilt));
}

inline Vec angular_momentum(const BodyDef& def, const State& s) {
  return rotate(s.rotation, scale(def.inertia(), unrotate(s.rotation, s.omega)));
}
inline double kinetic_energy(const BodyDef& def, const State& s) {
  return (def.mass * dot(s.velocity, s.velocity) + dot(s.omega, angular_momentum(def, s))) / 2;
}

}  // namespace accuracy
