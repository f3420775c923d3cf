#include "dynamics/schedule.hpp"

#include <array>
#include <numeric>

#include "dynamics/substeps.hpp"

namespace visviva::detail {
namespace {

/// Bodies and contacts in a group. With about 300 bytes for each, that fits the second-level cache.
constexpr std::uint32_t group_capacity = 1280;

/// Rows are sorted by color, and within it by their number of points, so that most blocks need the kernel for few.
constexpr std::uint32_t sort_key_count = (overflow_color + 1) * Patch::max_points;
std::uint32_t sort_key(const Link& link) { return link.color * Patch::max_points + link.point_count - 1; }

RowBlock make_block(const std::vector<Link>& links, std::span<const std::uint32_t> contacts) {
  RowBlock block;  // NOLINT(*-member-init): slots follow later
  block.count = size_of(contacts);
  block.point_count = links[contacts.back()].point_count;
  block.flags = 0;
  for (std::uint32_t lane = 0; lane < block.count; ++lane) {
    block.contact.at[lane] = contacts[lane];
    block.flags |= links[contacts[lane]].flags;
  }
  return block;
}

}  // namespace

void Schedule::update(RigidState& state, std::span<SubstepClient* const> clients, Team& team) {
  const bool recoupled = read_couplings(clients);
  if (!std::exchange(state.regroup, false) && !recoupled) return;
  islands_.find(state, couplings_);
  pack_islands(state);
  deal_out_contacts(state);
  scratch_.fit(team);
  team.for_ranges(group_count_, 1, [&](std::uint32_t first, std::uint32_t end, std::uint32_t worker) {
    for (Group& group : std::span(groups_).subspan(first, end - first)) {
      arrange_rows(state, group, scratch_[worker]);
      assign_slots(state, group);
    }
  });
}

bool Schedule::read_couplings(std::span<SubstepClient* const> clients) {
  bool changed = couplings_.size() != clients.size();
  couplings_.resize(clients.size());
  for (std::size_t i = 0; i < clients.size(); ++i) {
    const std::span<const Coupling> now = clients[i]->couplings();
    if (std::equal(now.begin(), now.end(), couplings_[i].begin(), couplings_[i].end())) continue;
    couplings_[i].assign(now.begin(), now.end());
    changed = true;
  }
  return changed;
}

void Schedule::pack_islands(const RigidState& state) {
  struct OpenGroup {
    std::uint32_t index = no_index;
    std::uint32_t fill = 0;
  };
  std::array<OpenGroup, 2 * (max_level + 1)> open_by_kind;
  group_count_ = 0;
  group_of_island_.clear();
  slots_.resize(state.bodies.motion.size());
  for (const Island& island : islands_.all()) {
    const int fixed_substeps = state.settings.substeps;
    const int level =
        fixed_substeps != 0 ? 0 : island_level(island.contact_count, island.size_level_sum, island.load_level);
    const int substeps = fixed_substeps != 0 ? fixed_substeps : base_substeps << level;
    const std::uint32_t fill = island.body_count + island.contact_count;
    const bool overloaded =
        island.load_level * island.contact_count >= island.size_level_sum + 2 * island.contact_count &&
        island.contact_count > 1;
    OpenGroup own;
    OpenGroup& open = fill >= group_capacity ? own : open_by_kind[2 * level + (overloaded ? 1 : 0)];
    if (open.index == no_index || open.fill + fill > group_capacity) open = {open_group(substeps, overloaded), 0};
    open.fill += fill;
    group_of_island_.push_back(open.index);

    Group& group = groups_[open.index];
    if (island.body_count > 1 && !island.anchored && !island.grounded)
      group.free_islands.push_back({group.dynamic_count, island.body_count});
    for (const std::uint32_t body : islands_.bodies_of(island)) {
      slots_[body] = group.dynamic_count++;
      group.bodies.push_back(body);
    }
  }
}

std::uint32_t Schedule::open_group(int substeps, bool overloaded) {
  Group& group = grow_to(groups_, group_count_);
  group.substeps = substeps;
  group.overloaded = overloaded;
  group.dynamic_count = 0;
  group.bodies.clear();
  group.free_islands.clear();
  group.contacts.clear();
  group.couplings.resize(couplings_.size());
  for (std::vector<Coupling>& list : group.couplings) list.clear();
  return group_count_++;
}

void Schedule::deal_out_contacts(const RigidState& state) {
  const auto group_of = [&](std::uint32_t body) -> Group& {
    return groups_[group_of_island_[islands_.index_of(body)]];
  };
  state.contacts.active.for_each(
      [&](std::uint32_t contact) { group_of(state.contacts.links[contact].b).contacts.push_back(contact); });
  const BitSet& awake = state.bodies.awake;
  for (std::size_t client = 0; client < couplings_.size(); ++client)
    for (const Coupling& coupling : couplings_[client])
      if (const std::uint32_t body = awake.contains(coupling.a) ? coupling.a : coupling.b; awake.contains(body))
        group_of(body).couplings[client].push_back(coupling);
}

void Schedule::arrange_rows(const RigidState& state, Group& group, std::vector<std::uint32_t>& sorted) {
  const std::vector<Link>& links = state.contacts.links;
  std::array<std::uint32_t, sort_key_count + 1> next{};
  for (const std::uint32_t contact : group.contacts) ++next[sort_key(links[contact]) + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  const auto starts = next;
  sorted.resize(group.contacts.size());
  for (const std::uint32_t contact : group.contacts) sorted[next[sort_key(links[contact])]++] = contact;

  group.blocks.clear();
  group.colors.clear();
  group.bounces = false;
  for (std::uint32_t color = 0; color <= overflow_color; ++color) {
    const std::uint32_t start = starts[color * Patch::max_points];
    const std::uint32_t end = starts[(color + 1) * Patch::max_points];
    if (start == end) continue;
    const std::uint32_t first_block = size_of(group.blocks);
    const std::uint32_t rows_per_block = color == overflow_color ? 1 : block_size;
    for (std::uint32_t row = start; row < end; row += rows_per_block) {
      group.blocks.push_back(make_block(links, std::span(sorted).subspan(row, std::min(rows_per_block, end - row))));
      group.bounces |= (group.blocks.back().flags & row_flag::bounces) != 0;
    }
    group.colors.push_back({first_block, size_of(group.blocks) - first_block, color == overflow_color});
  }
}

void Schedule::assign_slots(const RigidState& state, Group& group) const {
  const auto is_kinematic = [&](const Link& link) {
    return !link.a_dynamic && state.bodies.traits[link.a].type == BodyType::Kinematic;
  };
  const std::vector<Link>& links = state.contacts.links;
  const auto kinematic_count = std::count_if(group.contacts.begin(), group.contacts.end(),
                                             [&](std::uint32_t contact) { return is_kinematic(links[contact]); });
  group.slot_count = blocks_for(group.dynamic_count + static_cast<std::uint32_t>(kinematic_count)) * block_size;
  for (RowBlock& block : group.blocks) {
    for (std::uint32_t lane = 0; lane < block.count; ++lane) {
      const Link& link = links[block.contact.at[lane]];
      block.b.at[lane] = slots_[link.b];
      if (link.a_dynamic) {
        block.a.at[lane] = slots_[link.a];
      } else if (is_kinematic(link)) {
        block.a.at[lane] = size_of(group.bodies);
        group.bodies.push_back(link.a);
      } else {
        block.a.at[lane] = group.slot_count++;
      }
    }
    for (IndexLanes* lanes : {&block.a, &block.b, &block.contact})
      std::fill(lanes->at + block.count, lanes->at + block_size, lanes->at[block.count - 1]);
  }
}

}  // namespace visviva::detail
