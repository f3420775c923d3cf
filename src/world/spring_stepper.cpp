#include "world/spring_stepper.hpp"

#include <algorithm>

#include "dynamics/sleep.hpp"

namespace visviva::detail {
namespace {

bool is_body(const Mover& mover) { return mover.object.kind == ObjectKind::Body; }
bool is_dynamic_body(const Mover& mover) { return is_body(mover) && mover.inverse_mass > 0; }

// The opening force is given for the whole substep, as gravity is, so that contacts see a body at rest as at rest.
// The closing kick then replaces the second half of it.
void open_substep(GroupView& group, SpringNetwork& network) {
  for (Mover& mover : network.movers)
    if (is_body(mover)) mover.motion = group.mean_motion(mover.object.index);
  network.open_substep(group.substep());
  for (const Mover& mover : network.movers)
    if (is_dynamic_body(mover))
      group.add_to_kick(mover.object.index, mover.impulse.linear * 2.0, mover.impulse.angular * 2.0);
}

void close_substep(GroupView& group, SpringNetwork& network) {
  for (Mover& mover : network.movers) {
    if (!is_body(mover)) continue;
    mover.motion = group.motion(mover.object.index);
    mover.add_velocity(mover.opening_impulse, -1);
  }
  network.close_substep(group.substep());
  for (const Mover& mover : network.movers) {
    if (!is_dynamic_body(mover)) continue;
    group.apply_impulse(mover.object.index, mover.impulse.linear - mover.opening_impulse.linear,
                        mover.impulse.angular - mover.opening_impulse.angular);
  }
}

}  // namespace

void SpringStepper::begin(std::span<const std::uint32_t> chosen, std::span<SpringData> springs) {
  network_count_ = 0;
  couplings_.clear();
  without_bodies_.clear();
  for (const std::uint32_t index : chosen)
    for (const SpringEnd& end : springs[index].ends)
      if (const std::uint32_t node = node_of(end.object); node != no_index) grow_to(nodes_, node) = {.parent = node};
  for (const std::uint32_t index : chosen) {
    const std::uint32_t a = node_of(springs[index].ends[0].object);
    const std::uint32_t b = node_of(springs[index].ends[1].object);
    if (a == no_index || b == no_index) continue;
    const std::uint32_t root = root_of(a);
    nodes_[root_of(b)].parent = root;
  }
  for (const std::uint32_t index : chosen) enlist(springs[index]);
  for (std::uint32_t network = 0; network < network_count_; ++network) couple(network);
}

std::uint32_t SpringStepper::node_of(ObjectId object) const {
  if (object.kind == ObjectKind::Body && hosts_.rigid.bodies.traits[object.index].dynamic()) return 2 * object.index;
  if (object.kind == ObjectKind::Point && hosts_.points.moving_mass(object.index) > 0) return 2 * object.index + 1;
  return no_index;
}

std::uint32_t SpringStepper::root_of(std::uint32_t node) {
  while (nodes_[node].parent != node) node = nodes_[node].parent = nodes_[nodes_[node].parent].parent;
  return node;
}

void SpringStepper::enlist(SpringData& spring) {
  const std::array nodes{node_of(spring.ends[0].object), node_of(spring.ends[1].object)};
  const std::uint32_t movable = std::min(nodes[0], nodes[1]);
  if (movable == no_index) return;
  Node& root = nodes_[root_of(movable)];
  if (root.network == no_index) {
    root.network = network_count_++;
    grow_to(networks_, root.network).clear();
  }
  SpringNetwork& network = networks_[root.network];
  const Carriers carriers = hosts_.carriers(spring);
  std::array<std::uint32_t, 2> ends{};
  for (std::size_t end = 0; end < 2; ++end) {
    const ObjectId object = spring.ends[end].object;
    Node fixed;  // What cannot move may be in many networks, so each spring has its own copy.
    Node& node = nodes[end] == no_index ? fixed : nodes_[nodes[end]];
    if (node.mover == no_index) {
      const Vec3d acceleration = object.kind == ObjectKind::Point ? hosts_.points.acceleration(object.index) : Vec3d{};
      node.mover = network.add_mover(object, carriers[end], acceleration);
    }
    ends[end] = node.mover;
  }
  network.add_spring(spring, carriers, ends);
}

void SpringStepper::couple(std::uint32_t network) {
  const std::vector<Mover>& movers = networks_[network].movers;
  const auto lead = std::ranges::find_if(movers, is_dynamic_body);
  if (lead == movers.end()) {
    without_bodies_.push_back(network);
    return;
  }
  for (const Mover& mover : movers)
    if (&mover != &*lead)
      couplings_.push_back({network, lead->object.index, is_body(mover) ? mover.object.index : no_index});
  // Points never sleep, and so neither may the bodies whose substeps move them.
  if (std::ranges::any_of(movers, is_free_point)) wake(hosts_.rigid, lead->object.index);
}

void SpringStepper::substep(GroupView& group, std::span<const Coupling> items) {
  std::uint32_t previous = no_index;
  for (const Coupling& coupling : items) {
    if (std::exchange(previous, coupling.item) == coupling.item) continue;
    SpringNetwork& network = networks_[coupling.item];
    if (network.is_open()) {
      close_substep(group, network);
      watcher->after_substep(coupling.item, group.substep());
    } else {
      watcher->before_substep(coupling.item, group.substep());
      open_substep(group, network);
    }
  }
}

void SpringStepper::end(double dt) {
  for (const std::uint32_t network : without_bodies_) step_alone(network, dt);
}

void SpringStepper::step_alone(std::uint32_t index, double dt) {
  SpringNetwork& network = networks_[index];
  // Kinematic bodies have stepped already. Here they go the same way again, at a steady pace.
  for (Mover& mover : network.movers) {
    if (!is_body(mover) || !hosts_.rigid.bodies.slots.live().contains(mover.object.index)) continue;
    const Transform& to = hosts_.rigid.bodies.motion[mover.object.index].pose;
    Motion& motion = mover.motion;
    motion.velocity = (to.position - motion.pose.position) * (1 / dt);
    motion.angular_velocity = turn_of(to.rotation * conjugate(motion.pose.rotation)) * (1 / dt);
  }
  const int substeps = network.substeps_for(dt);
  const double substep = dt / substeps;
  for (int i = 0; i < substeps; ++i) {
    watcher->before_substep(index, substep);
    network.open_substep(substep);
    for (Mover& mover : network.movers) {
      if (!is_body(mover)) continue;
      Motion& motion = mover.motion;
      motion.pose = {motion.pose.position + motion.velocity * substep,
                     rotation_by(motion.angular_velocity * substep) * motion.pose.rotation};
    }
    network.close_substep(substep);
    watcher->after_substep(index, substep);
  }
}

}  // namespace visviva::detail
