#include "dynamics/joint_transfer.hpp"

#include "base/prefetch.hpp"
#include "dynamics/joint_reading.hpp"

namespace visviva::detail {
namespace {

/// A float that is as good as infinite, but can still be multiplied by zero.
float finite(double value) { return static_cast<float>(std::clamp(value, -1e25, 1e25)); }

/// Where a body's slot is, and a joint's frame within that.
struct End {
  Vec3d center;
  Transform frame;
};

/// The slot of a body that stands still is not turned, and is taken to be at the anchor, however far from it that is.
VISVIVA_INLINE End end_of(const Bodies& bodies, std::uint32_t body, const Transform& frame, bool still) {
  if (!still) return {bodies.motion[body].pose.position, frame};
  const Transform placed = exact::motion_or_world(bodies, body).pose * frame;
  return {placed.position, {{}, placed.rotation}};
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
    const End a = end_of(state.bodies, linkage.a, linkage.frame_a, plan.a.at[lane] >= context.still_slot);
    const End b = end_of(state.bodies, linkage.b, linkage.frame_b, plan.b.at[lane] >= context.still_slot);
    set_lane(lanes.own_arm_a, lane, to_float(a.frame.position));
    set_lane(lanes.own_arm_b, lane, to_float(b.frame.position));
    set_lane(lanes.first_offset, lane, to_float(b.center - a.center));
    set_lane(lanes.pin_impulse, lane, to_float(joint.pin_force * double{context.substep}));
    if (plan.row_count == 0) continue;
    set_lane(context.joint_frames[block].a, lane, a.frame.rotation);
    set_lane(context.joint_frames[block].b, lane, b.frame.rotation);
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
  JointExtras* extras = state.joints.extras.find(joint);
  if (extras == nullptr) return false;
  JointData& data = state.joints.data[joint];
  data.force += std::exchange(extras->applied_force, {});
  data.torque += std::exchange(extras->applied_torque, {});
  return dot(data.force, data.force) > extras->break_force * extras->break_force ||
         dot(data.torque, data.torque) > extras->break_torque * extras->break_torque;
}

}  // namespace visviva::detail
