#pragma once

#include <array>

#include "joints/rig.hpp"

namespace visviva::test {

inline constexpr std::array<bool, 3> all_axes{true, true, true};

inline World flatland(const MaterialDef& material = {}, double down = gravity) {
  World world = laboratory(material, down);
  WorldDef def = world.definition();
  def.plane = WorldPlane::XY;
  world.redefine(def);
  return world;
}

inline Vec3 spin(const Body& body) { return to_si(body.angular_velocity()); }

/// Exactly, for bodies that began at z = 0 and turned only about z.
inline testing::AssertionResult all_in_plane(const World& world) {
  for (const Body& body : world.bodies()) {
    if (position(body).z != 0 || velocity(body).z != 0 || spin(body).x != 0 || spin(body).y != 0 ||
        body.rotation().x() != 0 || body.rotation().y() != 0)
      return testing::AssertionFailure() << "body " << body.id().index << " has left the plane";
  }
  return testing::AssertionSuccess();
}

}  // namespace visviva::test
