#include "dynamics/joint_reading.hpp"

namespace visviva::detail::exact {
namespace {

Probe probe_for(const JointData& joint, Measure measure, double factor) {
  Probe probe{joint.linkage, measure, factor};
  if (measure == Measure::TurnX) probe.near = joint.turns[0];
  if (measure == Measure::TurnY) probe.near = joint.turns[1];
  return probe;
}

}  // namespace

JointFrames frames_of(const Linkage& linkage, const Transform& pose_a, const Transform& pose_b) {
  JointFrames frames;  // NOLINT(*-member-init)
  frames.arm_a = rotate(pose_a.rotation, linkage.frame_a.position);
  frames.arm_b = rotate(pose_b.rotation, linkage.frame_b.position);
  frames.gap = (pose_b.position - pose_a.position) + (frames.arm_b - frames.arm_a);
  find_axes(pose_a.rotation * linkage.frame_a.rotation, frames.a);
  find_axes(pose_b.rotation * linkage.frame_b.rotation, frames.b);
  return frames;
}

Probes probes_for(const Joints& joints, std::uint32_t joint, Measure measure) {
  const JointData& data = joints.data[joint];
  const JointExtras& extras = joints.extras[joint];
  if (measure == Measure::Gear) {
    const JointData& a = joints.data[extras.geared[0]];
    const JointData& b = joints.data[extras.geared[1]];
    return {{probe_for(a, a.coordinate, -extras.ratio), probe_for(b, b.coordinate, 1)}, 2, data.zero};
  }
  if (measure == Measure::Pulley) {
    const Linkage& ends = data.linkage;
    return {{Probe{{no_index, ends.a, {extras.pulleys[0]}, ends.frame_a}, Measure::Distance, 1},
             Probe{{no_index, ends.b, {extras.pulleys[1]}, ends.frame_b}, Measure::Distance, extras.ratio}},
            2,
            data.zero};
  }
  return {{probe_for(data, measure, 1)}, 1, measure == Measure::Distance ? data.zero : 0};
}

bool turns(const Joints& joints, std::uint32_t joint, Measure measure) {
  return is_angle(measure == Measure::Gear ? joints.data[joints.extras[joint].geared[1]].coordinate : measure);
}

const Motion& motion_or_world(const Bodies& bodies, std::uint32_t body) {
  static constexpr Motion world;
  return body == no_index ? world : bodies.motion[body];
}

JointFrames frames_of(const Bodies& bodies, const Linkage& linkage) {
  return frames_of(linkage, motion_or_world(bodies, linkage.a).pose, motion_or_world(bodies, linkage.b).pose);
}

Reading read(const RigidState& state, std::uint32_t joint, Measure measure) {
  if (measure == Measure::None) return {};
  const Probes probes = probes_for(state.joints, joint, measure);
  Reading reading;
  for (const Probe& probe : probes.all()) {
    const Gauge found = gauge(frames_of(state.bodies, probe.linkage), probe.measure, false);
    reading.value += probe.factor * (is_angle(probe.measure) ? unwrap(found.value, probe.near) : found.value);
    reading.rate += probe.factor * rate_of(found, motion_or_world(state.bodies, probe.linkage.a),
                                           motion_or_world(state.bodies, probe.linkage.b));
  }
  reading.value -= probes.zero;
  return reading;
}

void count_turns(RigidState& state, std::uint32_t joint, double elapsed) {
  JointData& data = state.joints.data[joint];
  if (data.counted_turns == 0) return;
  // Limits that act may keep a hinge within half a turn of its count, with room to give way.
  if (std::abs(data.turns[0]) + data.widest_angle < half_turn - 1 &&
      (state.bodies.is_dynamic(data.linkage.a) || state.bodies.is_dynamic(data.linkage.b)))
    return;
  const JointFrames frames = frames_of(state.bodies, data.linkage);

  for (int i = 0; i < data.counted_turns; ++i) {
    const Gauge found = gauge(frames, i == 0 ? Measure::TurnX : Measure::TurnY, false);
    const double rate =
        rate_of(found, motion_or_world(state.bodies, data.linkage.a), motion_or_world(state.bodies, data.linkage.b));
    data.turns[i] = unwrap(found.value, data.turns[i] + rate * elapsed);
  }
}

double rotor_energy(const RigidState& state, std::uint32_t joint) {
  double energy = 0;
  for (const JointRow& row : state.joints.rows_of(joint)) {
    if (row.law != Law::Rotor) continue;
    const double rate = read(state, joint, row.measure).rate;
    energy += row.a * rate * rate / 2;
  }
  return energy;
}

}  // namespace visviva::detail::exact
