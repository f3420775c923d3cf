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
    const std::array<Vec3d, 2>& pulleys = state_.joints.extras[joint].pulleys;
    if (data.coordinate == Measure::Pulley) path.insert(path.begin() + 1, {pulleys[0], pulleys[1]});
    if (linkage.a != no_index) path.insert(path.begin(), a.position);
    if (linkage.b != no_index) path.push_back(b.position);
    for (std::size_t i = 1; i < path.size(); ++i)
      lines.push_back({state_.joints.id(joint), with_unit<Length>(path[i - 1]), with_unit<Length>(path[i])});
  });
}

void JointFeature::depict(Drawing& drawing) const {
  if (state_.joints.slots.live().count() == 0) return;
  const Look look{.color = Color{70, 80, 100}, .toggle = "Joints"};
  drawing.lines.push_back({.name = "joints", .lines = wireframe(), .look = look});

  DrawnPoints& anchors = drawing.points.emplace_back(DrawnPoints{.name = "anchors", .look = look});
  state_.joints.slots.live().for_each([&](std::uint32_t joint) {
    const JointData& data = state_.joints.data[joint];
    if (data.coordinate == Measure::Gear) return;
    const Transform& a = exact::motion_or_world(state_.bodies, data.linkage.a).pose;
    anchors.points.push_back(with_unit<Length>(a.apply(data.linkage.frame_a.position)));
  });
}

}  // namespace visviva::detail
