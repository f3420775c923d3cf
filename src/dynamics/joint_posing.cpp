#include "dynamics/joint_posing.hpp"

#include <map>
#include <set>

#include "visviva/error.hpp"

namespace visviva::detail {
namespace {

/// The motion of a frame that is fixed in a body.
Motion carried(const Motion& body, const Transform& frame) {
  const Transform pose = body.pose * frame;
  return {pose, body.velocity_at(pose.position), body.angular_velocity};
}

/// `child` as `parent` sees it, and the reverse.
Motion relative_to(const Motion& parent, const Motion& child) {
  const Quatd& rotation = parent.pose.rotation;
  return {{parent.pose.unapply(child.pose.position), conjugate(rotation) * child.pose.rotation},
          unrotate(rotation, child.velocity - parent.velocity_at(child.pose.position)),
          unrotate(rotation, child.angular_velocity - parent.angular_velocity)};
}

Motion on_top_of(const Motion& parent, const Motion& relative) {
  Motion child = carried(parent, relative.pose);
  child.velocity += rotate(parent.pose.rotation, relative.velocity);
  child.angular_velocity += rotate(parent.pose.rotation, relative.angular_velocity);
  return child;
}

class Poser {
 public:
  Poser(const RigidState& state, std::span<const JointTarget> targets) : state_(state) {
    for (const JointTarget& target : targets) targets_[target.joint] = target.reading;
    state.joints.slots.live().for_each([&](std::uint32_t joint) {
      const JointData& data = state.joints.data[joint];
      if (data.coordinate == Measure::Pulley) return;
      for (const std::uint32_t body : {data.linkage.a, data.linkage.b})
        if (state.bodies.is_dynamic(body)) joints_at_[body].push_back(joint);
    });
  }

  void pose_around(std::uint32_t joint) {
    if (crossed_.contains(joint)) return;
    const Linkage& linkage = state_.joints.data[joint].linkage;
    if (!state_.bodies.is_dynamic(linkage.a) && !state_.bodies.is_dynamic(linkage.b))
      throw Error("a joint between two bodies that are not dynamic cannot be posed");
    const auto [root_joint, root] = find_root(joint);
    if (state_.bodies.is_dynamic(root)) {
      posed.push_back({root, state_.bodies.motion[root]});
      placed_.insert(root);
    } else {
      cross(root_joint, root, exact::motion_or_world(state_.bodies, root));
    }
    for (; next_ < posed.size(); ++next_) {
      const PosedBody from = posed[next_];
      for (const std::uint32_t other : joints_at_[from.body]) cross(other, from.body, from.motion);
    }
  }

  std::vector<PosedBody> posed;

 private:
  /// What the mechanism is anchored to and by which joint, or else a of its first joint.
  std::pair<std::uint32_t, std::uint32_t> find_root(std::uint32_t start) {
    std::vector<std::uint32_t> found{start};
    std::set<std::uint32_t> seen{start};
    for (std::size_t i = 0; i < found.size(); ++i) {
      const Linkage& linkage = state_.joints.data[found[i]].linkage;
      for (const std::uint32_t body : {linkage.a, linkage.b}) {
        if (!state_.bodies.is_dynamic(body)) return {found[i], body};
        for (const std::uint32_t joint : joints_at_[body])
          if (seen.insert(joint).second) found.push_back(joint);
      }
    }
    return {*seen.begin(), state_.joints.data[*seen.begin()].linkage.a};
  }

  /// b's frame as a's sees it.
  [[nodiscard]] Motion across(std::uint32_t joint) const {
    const JointData& data = state_.joints.data[joint];
    const auto target = targets_.find(joint);
    if (target == targets_.end())
      return relative_to(carried(exact::motion_or_world(state_.bodies, data.linkage.a), data.linkage.frame_a),
                         carried(exact::motion_or_world(state_.bodies, data.linkage.b), data.linkage.frame_b));
    const Vec3d position{target->second.value, 0, 0};
    const Vec3d velocity{target->second.rate, 0, 0};
    return is_angle(data.coordinate) ? Motion{{{}, rotation_by(position)}, {}, velocity} : Motion{{position}, velocity};
  }

  void cross(std::uint32_t joint, std::uint32_t from, const Motion& motion) {
    if (!crossed_.insert(joint).second) return;
    const Linkage& linkage = state_.joints.data[joint].linkage;
    const bool forward = linkage.a == from;
    const std::uint32_t to = forward ? linkage.b : linkage.a;
    if (!state_.bodies.is_dynamic(to) || !placed_.insert(to).second)
      throw Error("a mechanism with a closed loop cannot be posed by its joints; set the states of its bodies");
    const Motion step = forward ? across(joint) : relative_to(across(joint), {});
    const Motion frame = on_top_of(carried(motion, forward ? linkage.frame_a : linkage.frame_b), step);
    posed.push_back({to, carried(frame, inverse_of(forward ? linkage.frame_b : linkage.frame_a))});
  }

  const RigidState& state_;
  std::map<std::uint32_t, exact::Reading> targets_;
  std::map<std::uint32_t, std::vector<std::uint32_t>> joints_at_;
  std::set<std::uint32_t> crossed_, placed_;
  std::size_t next_ = 0;
};

}  // namespace

void add_geared_targets(const RigidState& state, std::vector<JointTarget>& targets) {
  std::set<std::uint32_t> known;
  for (const JointTarget& target : targets) known.insert(target.joint);
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const JointTarget given = targets[i];
    const exact::Reading& reading = given.reading;
    state.joints.gears.for_each([&](std::uint32_t index) {
      // b − ratio × a = zero
      const JointExtras& gear = state.joints.extras[index];
      const double zero = state.joints.data[index].zero;
      if (gear.geared[0] == given.joint && known.insert(gear.geared[1]).second)
        targets.push_back({gear.geared[1], {zero + gear.ratio * reading.value, gear.ratio * reading.rate}});
      if (gear.geared[1] == given.joint && gear.ratio != 0 && known.insert(gear.geared[0]).second)
        targets.push_back({gear.geared[0], {(reading.value - zero) / gear.ratio, reading.rate / gear.ratio}});
    });
  }
}

std::vector<PosedBody> pose_mechanisms(const RigidState& state, std::span<const JointTarget> targets) {
  Poser poser(state, targets);
  for (const JointTarget& target : targets) poser.pose_around(target.joint);
  return std::move(poser.posed);
}

}  // namespace visviva::detail
