#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <filesystem>
#include <string>

#include "support/data.hpp"
#include "visviva/scene.hpp"

namespace visviva::test {

inline const std::filesystem::path source_folder = VISVIVA_SOURCE_DIR;

inline std::filesystem::path robot_folder() { return data_folder(source_folder) / "urdf"; }

/// Fails the test if anything diverges.
inline void run(World& world, double seconds) {
  for (auto steps = std::lround(seconds / to_si(world.definition().step)); steps > 0; --steps) {
    world.step();
    for (const Event& event : world.events()) ASSERT_NE(event.type, EventType::Diverge);
  }
}

inline double coordinate(const World& world, const std::string& joint) { return to_si(world.joint(joint).position()); }

inline double total_mass(const World& world) {
  double total = 0;
  for (const Body& body : world.bodies()) total += to_si(body.mass());
  return total;
}

inline double distance(const Vector3<Length>& point, const Vec3& to) { return magnitude(to_si(point) - to); }

}  // namespace visviva::test
