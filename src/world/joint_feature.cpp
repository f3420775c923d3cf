#include "world/joint_feature.hpp"

#include "dynamics/joint_fields.hpp"
#include "dynamics/joint_reading.hpp"
#include "units/raw.hpp"

namespace visviva::detail {

void JointFeature::schema(std::vector<TableInfo>& tables) const { tables.push_back(table_info<JointDef>()); }

void JointFeature::hash(Hasher& hasher) const {
  state_.joints.slots.live().for_each([&](std::uint32_t joint) {
    const JointData& data = state_.joints.data[joint];
    hasher.add(joint, state_.joints.slots.generation(joint), data.turns[0], data.turns[1], data.force, data.torque);
  });
}

Totals JointFeature::totals(std::uint32_t index, const Vec3d& /*about*/) const {
  return {.kinetic_energy = exact::rotor_energy(state_, index)};
}

void JointFeature::draw(std::vector<DebugLine>& lines) const {
  state_.joints.slots.live().for_each([&](std::uint32_t joint) {
    const JointData& data = state_.joints.data[joint];
    if (data.coordinate == Measure::Gear) return;
    const Linkage& linkage = data.linkage;
    const Transform& a = exact::motion_or_world(state_.bodies, linkage.a).pose;
    const Transform& b = exact::motion_or_world(state_.bodies, linkage.b).pose;
    std::vector<Vec3d> path{a.apply(linkage.frame_a.position), b.apply(linkage.frame_b.position)};
    if (data.coordinate == Measure::Pulley) path.insert(path.begin() + 1, {data.pulleys[0], data.pulleys[1]});
    if (linkage.a != no_index) path.insert(path.begin(), a.position);
    if (linkage.b != no_index) path.push_back(b.position);
    for (std::size_t i = 1; i < path.size(); ++i)
      lines.push_back({state_.joints.id(joint), with_unit<Length>(path[i - 1]), with_unit<Length>(path[i])});
  });
}

}  // namespace visviva::detail
