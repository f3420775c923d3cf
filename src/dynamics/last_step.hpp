// Where bodies were during the step that has just been solved, if they moved and turned at steady rates.
#pragma once

#include "dynamics/bodies.hpp"

namespace visviva::detail {

inline Vec3d last_shift(const Bodies& bodies, std::uint32_t body) { return to_double(bodies.travel[body].last_shift); }

/// The frame of the body's shape after a share of the step.
inline Transform shape_pose_at(const Bodies& bodies, std::uint32_t body, double share) {
  const Quatf& whole = bodies.history[body].rotation;
  Quatd back{-to_double(whole.v), whole.w};
  if (share != 0) back = rotation_by(turn_of(back) * (1 - share));
  const Vec3d& center = bodies.motion[body].pose.position;
  const Transform& now = bodies.shape_pose[body];
  return {center - last_shift(bodies, body) * (1 - share) + rotate(back, now.position - center), back * now.rotation};
}

}  // namespace visviva::detail
