#pragma once

#include <span>
#include <vector>

#include "dynamics/joint_reading.hpp"

namespace visviva::detail {

struct JointTarget {
  std::uint32_t joint;
  exact::Reading reading;
};

struct PosedBody {
  std::uint32_t body;
  Motion motion;
};

/// Adds targets for the joints that gears tie to these, and that have none.
void add_geared_targets(const RigidState& state, std::vector<JointTarget>& targets);

/// Forward kinematics: how the bodies must lie and move for these hinges and sliders to read so, while all other joints
/// of their mechanisms stay as they are. Throws `Error` if one has a closed loop.
std::vector<PosedBody> pose_mechanisms(const RigidState& state, std::span<const JointTarget> targets);

}  // namespace visviva::detail
