#include "dynamics/pair_filter.hpp"

#include "dynamics/contact_update.hpp"
#include "dynamics/sleep.hpp"

namespace visviva::detail {
namespace {

void assign_role(const RigidState& state, Pair& pair) {
  const bool a_trigger = state.bodies.traits[pair.a].trigger;
  const bool b_trigger = state.bodies.traits[pair.b].trigger;
  const bool meet = may_meet(state, pair.a, pair.b);
  pair.muted = !meet || a_trigger || b_trigger;
  pair.sensing = meet && a_trigger != b_trigger;
}

}  // namespace

std::uint32_t add_pair(RigidState& state, std::uint32_t low, std::uint32_t high) {
  const std::vector<Traits>& traits = state.bodies.traits;
  const bool senses = traits[low].trigger != traits[high].trigger;
  if (!senses && !traits[high].dynamic() && !traits[low].dynamic()) return no_index;
  // A sweep pairs a body with a trigger before their boxes do.
  if (senses && find_pair(state, low, high) != no_index) return no_index;
  const std::uint32_t index = traits[high].dynamic() ? state.pairs.add(low, high) : state.pairs.add(high, low);
  assign_role(state, state.pairs[index]);
  return index;
}

std::uint32_t find_pair(const RigidState& state, std::uint32_t a, std::uint32_t b) {
  // A floor or a trigger may have very many.
  const Traits& traits = state.bodies.traits[a];
  if (traits.type == BodyType::Static || traits.trigger) std::swap(a, b);
  std::uint32_t found = no_index;
  state.pairs.for_each_of(a,
                          [&](std::uint32_t index) { found = state.pairs[index].other_than(a) == b ? index : found; });
  return found;
}

bool may_meet(const RigidState& state, std::uint32_t a, std::uint32_t b) {
  return state.bodies.layering[a].meets(state.bodies.layering[b]) && !state.joints.mutes(a, b) &&
         !state.exclusions->contains({a, b});
}

void refilter_pair(RigidState& state, std::uint32_t index) {
  if (index == no_index) return;
  Pair& pair = state.pairs[index];
  Pair changed = pair;
  assign_role(state, changed);
  if (changed.muted == pair.muted && changed.sensing == pair.sensing) return;
  if (pair.manifold != no_index)
    for (const std::uint32_t body : {pair.a, pair.b}) wake(state, body);
  part_bodies(state, pair);
  assign_role(state, pair);
  pair.start_afresh();
  state.pairs.active.insert(index);
}

void set_excluded(RigidState& state, std::uint32_t a, std::uint32_t b, bool excluded) {
  Exclusions& exclusions = state.exclusions.edit();
  for (const std::pair<std::uint32_t, std::uint32_t>& entry : {std::pair(a, b), std::pair(b, a)}) {
    if (excluded) {
      exclusions.insert(entry);
    } else {
      exclusions.erase(entry);
    }
  }
  refilter_pair(state, find_pair(state, a, b));
}

void forget_exclusions(RigidState& state, std::uint32_t body) {
  while (true) {
    const auto entry = state.exclusions->lower_bound({body, 0});
    if (entry == state.exclusions->end() || entry->first != body) return;
    set_excluded(state, body, entry->second, false);
  }
}

}  // namespace visviva::detail
