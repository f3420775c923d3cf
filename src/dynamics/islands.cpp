#include "dynamics/islands.hpp"

namespace visviva::detail {

void Islands::find(const RigidState& state, std::span<const std::vector<Coupling>> couplings, std::size_t wide_count) {
  const BitSet& awake = state.bodies.awake;
  const Contacts& contacts = state.contacts;
  sets_.resize(size_of(state.bodies.motion));
  awake.for_each([&](std::uint32_t body) { sets_.isolate(body); });
  contacts.active.for_each([&](std::uint32_t contact) {
    if (const Link& link = contacts.links[contact]; link.a_dynamic) sets_.join(link.a, link.b);
  });
  for (const std::vector<Coupling>& list : couplings)
    for (const Coupling& coupling : list)
      if (awake.contains(coupling.a) && awake.contains(coupling.b)) sets_.join(coupling.a, coupling.b);
  number_islands(awake);

  contacts.active.for_each([&](std::uint32_t contact) {
    const Link& link = contacts.links[contact];
    Island& island = islands_[index_of(link.b)];
    ++island.contact_count;
    island.size_level_sum += link.level_for_size;
    island.load_level = std::max(island.load_level, link.level_for_load);
    island.grounded |= !link.a_dynamic;
  });
  for (const std::vector<Coupling>& list : couplings) {
    for (std::size_t i = 0; i < list.size(); ++i) {
      const auto [item, a, b] = list[i];
      const std::uint32_t body = awake.contains(a) ? a : b;
      if (!awake.contains(body)) continue;
      Island& island = islands_[index_of(body)];
      ++island.coupling_count;
      island.scalar_count += &list == &couplings.back() && i < wide_count ? 0 : 1;
      island.anchored |= awake.contains(a) != awake.contains(b);
    }
  }
}

void Islands::number_islands(const BitSet& awake) {
  // A parent is lower than its child, so it has its number by the time that the child asks.
  std::vector<std::uint32_t>& parent = sets_.parent;
  islands_.clear();
  awake.for_each([&](std::uint32_t body) {
    const bool is_root = parent[body] == body;
    parent[body] = is_root ? size_of(islands_) : parent[parent[body]];
    if (is_root) islands_.emplace_back();
    ++islands_[parent[body]].body_count;
  });
  std::uint32_t next = 0;
  for (Island& island : islands_) {
    island.first_body = next;
    next += std::exchange(island.body_count, 0);
  }
  bodies_.resize(next);
  awake.for_each([&](std::uint32_t body) {
    Island& island = islands_[parent[body]];
    bodies_[island.first_body + island.body_count++] = body;
  });
}

}  // namespace visviva::detail
