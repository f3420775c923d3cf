// What the tests of the public API share.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <tuple>

#include "support/refusal.hpp"
#include "units/near.hpp"
#include "visviva/visviva.hpp"

namespace visviva::test {

using namespace units;

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double fall = 9.80665;
inline constexpr double dt = 1.0 / 60;

inline Vector3<Length> at(double x, double y, double z) { return Vec3{x, y, z} * m; }
inline Vector3<Speed> moving(double x, double y, double z) { return Vec3{x, y, z} * (m / s); }
inline Vector3<AngularSpeed> spinning(double x, double y, double z) { return Vec3{x, y, z} * (rad / s); }
inline Rotation about_y(double degrees) { return Rotation::about({0, 1, 0}, degrees * deg); }
inline double radians_between(const Rotation& a, const Rotation& b) { return to_si((a * b.inverse()).angle()); }

inline World weightless() { return World({.gravity = {}}); }
inline Body add_floor(World& world) { return world.add_body({.type = BodyType::Static, .shape = Plane{}}); }

/// 1 m wide, and 1,000 kg.
inline Body add_cube(World& world, const Vector3<Length>& position = at(0, 0.5, 0)) {
  return world.add_body({.shape = Box{}, .position = position});
}

/// Returns the events of all the steps.
inline std::vector<Event> run(World& world, int steps) {
  std::vector<Event> events;
  for (int i = 0; i < steps; ++i) {
    world.step();
    events.insert(events.end(), world.events().begin(), world.events().end());
  }
  return events;
}

inline std::vector<Event> only(EventType type, std::vector<Event> events) {
  std::erase_if(events, [type](const Event& event) { return event.type != type; });
  return events;
}

inline bool same_events(std::span<const Event> a, std::span<const Event> b) {
  const auto fields = [](const Event& e) {
    return std::tie(e.type, e.time, e.a, e.b, e.position, e.normal, e.force, e.approach_speed);
  };
  return std::ranges::equal(a, b, [&](const Event& x, const Event& y) { return fields(x) == fields(y); });
}

}  // namespace visviva::test
