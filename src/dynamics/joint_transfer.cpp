#include "dynamics/joint_transfer.hpp"

#include "base/prefetch.hpp"
#include "dynamics/joint_reading.hpp"

namespace visviva::detail {
namespace {

/// A float that is as good as infinite, but can still be multiplied by zero.
float finite(double value) { return static_cast<float>(std::clamp(value, -1e25, 1e25)); }

void set_lane(Quat<Lanes>& lanes, std::uint32_t lane, const Quatd& rotation) {
  set_lane(lanes.v, lane, to_float(rotation.v));
  lanes.w.at[lane] = static_cast<float>(rotation.w);
}

void load_row(const JointData& joint, const JointRow& row, double substep, JointRowLanes& lanes, std::uint32_t lane) {
  lanes.measure = row.measure;
  lanes.law = row.law;
  lanes.impulse.at[lane] = static_cast<float>(row.force * substep);
  lanes.zero.at[lane] = row.measure == Measure::Distance ? static_cast<float>(joint.zero) : 0;
  const bool counted = row.measure == Measure::TurnX || row.measure == Measure::TurnY;
  lanes.value.at[lane] = counted ? static_cast<float>(joint.turns[row.measure == Measure::TurnX ? 0 : 1]) : 0;
  if (row.law == Law::Lock) return;
  lanes.a.at[lane] = finite(row.a);
  lanes.b.at[lane] = finite(row.b);
  lanes.c.at[lane] = finite(row.c);
  lanes.bound.at[lane] = finite(row.bound * substep);
}

}  // namespace

void load_joints(const RigidState& state, const SolverContext& context, std::uint32_t block) {
  const JointBlock& plan = context.joint_blocks[block];
  JointLanes& lanes = context.joints[block];
  for (const std::uint32_t joint : plan.joint.at) prefetch(state.joints.data[joint]);
  for (std::uint32_t lane = 0; lane < block_size; ++lane) {
    const JointData& joint = state.joints.data[plan.joint.at[lane]];
    const Linkage& linkage = joint.linkage;
    const Transform& a = exact::motion_or_world(state.bodies, linkage.a).pose;
    const Transform& b = exact::motion_or_world(state.bodies, linkage.b).pose;
    const Vec3d arm_a = rotate(a.rotation, linkage.frame_a.position);
    const Vec3d arm_b = rotate(b.rotation, linkage.frame_b.position);
    set_lane(lanes.first_arm_a, lane, to_float(arm_a));
    set_lane(lanes.first_arm_b, lane, to_float(arm_b));
    set_lane(lanes.first_gap, lane, to_float((b.position - a.position) + (arm_b - arm_a)));
    set_lane(lanes.pin_impulse, lane, to_float(joint.pin_force * double{context.substep}));
    if (plan.row_count == 0) continue;
    set_lane(lanes.first_frame_a, lane, a.rotation * linkage.frame_a.rotation);
    set_lane(lanes.first_frame_b, lane, b.rotation * linkage.frame_b.rotation);
    for (std::uint32_t i = 0; i < plan.row_count; ++i)
      load_row(joint, state.joints.rows[joint.first_row + i], context.substep, context.joint_rows[plan.first_row + i],
               lane);
  }
}

void store_joints(RigidState& state, const SolverContext& context, std::uint32_t block) {
  const JointBlock& plan = context.joint_blocks[block];
  const JointLanes& lanes = context.joints[block];
  const double per_step = 1 / state.settings.step;
  for (const std::uint32_t joint : plan.joint.at) prefetch(state.joints.data[joint].pin_force);
  for (std::uint32_t lane = 0; lane < plan.count; ++lane) {
    JointData& joint = state.joints.data[plan.joint.at[lane]];
    joint.pin_force = to_double(get_lane(lanes.pin_impulse, lane) * context.substep_rate);
    joint.force = to_double(get_lane(lanes.pin_total, lane)) * per_step;
    joint.torque = {};
    for (std::uint32_t i = 0; i < plan.row_count; ++i) {
      const JointRowLanes& row = context.joint_rows[plan.first_row + i];
      state.joints.rows[joint.first_row + i].force = row.impulse.at[lane] * context.substep_rate;
      const double mean = row.total.at[lane] * per_step;
      if (is_angle(row.measure)) {
        joint.torque += to_double(get_lane(row.angular_b, lane)) * mean;
      } else {
        joint.force += to_double(get_lane(row.linear, lane)) * mean;
      }
    }
  }
}

bool finish_joint(RigidState& state, std::uint32_t joint) {
  exact::count_turns(state, joint, state.settings.step);
  JointData& data = state.joints.data[joint];
  data.force += std::exchange(data.applied_force, {});
  data.torque += std::exchange(data.applied_torque, {});
  return dot(data.force, data.force) > data.break_force * data.break_force ||
         dot(data.torque, data.torque) > data.break_torque * data.break_torque;
}

}  // namespace visviva::detail
