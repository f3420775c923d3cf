#pragma once

#include "dynamics/bodies.hpp"
#include "units/raw.hpp"

namespace visviva::detail {

inline BodyState body_state(const Bodies& bodies, std::uint32_t body) {
  const Pose pose = to_pose(bodies.frame(body));
  const Motion& motion = bodies.motion[body];
  return {pose.position, pose.rotation, with_unit<Speed>(motion.velocity),
          with_unit<AngularSpeed>(motion.angular_velocity)};
}

}  // namespace visviva::detail
