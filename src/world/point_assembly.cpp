#include "world/point_assembly.hpp"

namespace visviva::detail {

void PointAssembly::build(const SpringFeature& springs, const Interactions& interactions, const SimdTarget& simd) {
  choose_members(springs, interactions);
  system.clear();
  solid_nodes.clear();
  tethered_nodes_.clear();
  anchors_.clear();
  members_.for_each([&](std::uint32_t point) {
    const bool tethered = springs.plan().tethered.contains(point);
    const bool moved = !tethered && !points_.setup(point).fixed;
    const std::uint32_t node = grow_to(nodes_, point) =
        system.add_node(moved ? PointSystem::Node{point, 1 / points_.moving_mass(point), points_.drag(point)}
                              : PointSystem::Node{point});
    if (tethered) tethered_nodes_.push_back(node);
    if (moved && points_.solid().contains(point)) solid_nodes.push_back(node);
  });
  for (const std::uint32_t index : springs.plan().plain) {
    const SpringData& spring = springs[index];
    const auto [stiffness, damping] = springs.rates(index);
    system.add_link({node_for(spring.ends[0]), node_for(spring.ends[1]), stiffness, damping, spring.rest});
  }
  system.complete(points_, interactions, simd);
}

void PointAssembly::choose_members(const SpringFeature& springs, const Interactions& interactions) {
  members_.clear();
  interactions.for_each([&](const InteractionData& interaction) {
    points_.slots.live().for_each([&](std::uint32_t point) {
      if (interaction.strength(points_.setup(point)) != 0) members_.insert(point);
    });
  });
  points_.dragged().for_each([&](std::uint32_t point) {
    const bool in_a_vacuum = !rigid_.environment->air && points_.drag(point).linear == 0;
    if (!in_a_vacuum && !springs.plan().tethered.contains(point)) members_.insert(point);
  });
  for (const std::uint32_t index : springs.plan().plain)
    for (const SpringEnd& end : springs[index].ends)
      if (end.object.kind == ObjectKind::Point) members_.insert(end.object.index);
}

std::uint32_t PointAssembly::node_for(const SpringEnd& end) {
  if (end.object.kind == ObjectKind::Point) return nodes_[end.object.index];
  return anchors_.emplace_back(Anchor{system.add_node({}), end}).node;
}

Vec3d PointAssembly::place_of(const SpringEnd& end) const {
  return end.object.kind == ObjectKind::Body ? rigid_.bodies.frame(end.object.index).apply(end.anchor) : end.anchor;
}

void PointAssembly::load(Team& team) {
  system.load(points_, Breeze(rigid_), team);
  for (const auto& [node, end] : anchors_) {
    system.positions[node] = place_of(end);
    system.velocities[node] = {};
  }
}

void PointAssembly::retrace_others() {
  const auto send = [&](std::uint32_t node, const Vec3d& to) {
    system.velocities[node] = (to - system.positions[node]) * (1 / rigid_.settings.step);
  };
  for (const auto& [node, end] : anchors_) send(node, place_of(end));
  for (const std::uint32_t node : tethered_nodes_) send(node, points_.position(system.nodes()[node].point));
}

void PointAssembly::store(Team& team) {
  system.for_each_node(team, [&](std::uint32_t index) {
    const PointSystem::Node& node = system.nodes()[index];
    if (node.inverse_mass > 0) points_.set_motion(node.point, system.positions[index], system.velocities[index]);
  });
}

}  // namespace visviva::detail
