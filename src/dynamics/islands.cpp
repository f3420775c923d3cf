#include "dynamics/islands.hpp"

namespace visviva::detail {

void Islands::find(const RigidState& state, std::span<const std::vector<Coupling>> couplings) {
  const BitSet& awake = state.bodies.awake;
  const Contacts& contacts = state.contacts;
  parent_.resize(state.bodies.motion.size());
  awake.for_each([&](std::uint32_t body) { parent_[body] = body; });
  contacts.active.for_each([&](std::uint32_t contact) {
    if (const Link& link = contacts.links[contact]; link.a_dynamic) join(link.a, link.b);
  });
  for (const std::vector<Coupling>& list : couplings)
    for (const Coupling& coupling : list)
      if (awake.contains(coupling.a) && awake.contains(coupling.b)) join(coupling.a, coupling.b);
  number_islands(awake);

  contacts.active.for_each([&](std::uint32_t contact) {
    const Link& link = contacts.links[contact];
    Island& island = islands_[index_of(link.b)];
    ++island.contact_count;
    island.size_level_sum += link.level_for_size;
    island.load_level = std::max(island.load_level, link.level_for_load);
    island.grounded |= !link.a_dynamic;
  });
  for (const std::vector<Coupling>& list : couplings)
    for (const auto [item, a, b] : list)
      if (awake.contains(a) != awake.contains(b)) islands_[index_of(awake.contains(a) ? a : b)].anchored = true;
}

std::uint32_t Islands::root_of(std::uint32_t body) {
  while (parent_[body] != body) body = parent_[body] = parent_[parent_[body]];
  return body;
}

void Islands::join(std::uint32_t a, std::uint32_t b) {
  if (parent_[a] == parent_[b]) return;
  const std::uint32_t root_a = root_of(a);
  const std::uint32_t root_b = root_of(b);
  parent_[std::max(root_a, root_b)] = std::min(root_a, root_b);
}

void Islands::number_islands(const BitSet& awake) {
  // A parent is lower than its child, so it has its number by the time that the child asks.
  islands_.clear();
  awake.for_each([&](std::uint32_t body) {
    const bool is_root = parent_[body] == body;
    parent_[body] = is_root ? size_of(islands_) : parent_[parent_[body]];
    if (is_root) islands_.emplace_back();
    ++islands_[parent_[body]].body_count;
  });
  std::uint32_t next = 0;
  for (Island& island : islands_) {
    island.first_body = next;
    next += std::exchange(island.body_count, 0);
  }
  bodies_.resize(next);
  awake.for_each([&](std::uint32_t body) {
    Island& island = islands_[parent_[body]];
    bodies_[island.first_body + island.body_count++] = body;
  });
}

}  // namespace visviva::detail
