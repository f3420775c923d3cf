#include "dynamics/schedule.hpp"

#include <array>
#include <numeric>

#include "dynamics/fluid_forces.hpp"
#include "dynamics/substeps.hpp"

namespace visviva::detail {
namespace {

/// Bodies and contacts in a group. With about 300 bytes for each, that fits the second-level cache.
constexpr std::uint32_t group_capacity = 1280;

/// Rows are sorted by color, and within it by their number of points, so that most blocks need the kernel for few.
constexpr std::uint32_t sort_key_count = (overflow_color + 1) * Patch::max_points;
std::uint32_t sort_key(const Link& link) { return link.color * Patch::max_points + link.point_count - 1; }

std::uint8_t level_of(const RigidState& state, const Island& island, std::span<const std::uint32_t> bodies) {
  const std::uint8_t level =
      island_level(island.contact_count, island.coupling_count, island.size_level_sum, island.load_level);
  return island.coupling_count == 0 ? level : std::max(level, level_for_buoyancy(state, bodies));
}

RowBlock make_block(const std::vector<Link>& links, std::span<const std::uint32_t> contacts) {
  RowBlock block;  // NOLINT(*-member-init): the padding follows later
  block.count = size_of(contacts);
  block.point_count = links[contacts.back()].point_count;
  block.flags = 0;
  for (std::uint32_t lane = 0; lane < block.count; ++lane) {
    block.contact.at[lane] = contacts[lane];
    block.a.at[lane] = links[contacts[lane]].a;
    block.b.at[lane] = links[contacts[lane]].b;
    block.flags |= links[contacts[lane]].flags;
  }
  return block;
}

}  // namespace

void Schedule::update(RigidState& state, const JointPlan& joints, std::span<SubstepClient* const> clients, Team& team) {
  const bool recoupled = read_couplings(clients);
  if (!std::exchange(state.regroup, false) && !recoupled) return;
  couplings_.back().assign(joints.couplings().begin(), joints.couplings().end());
  islands_.find(state, couplings_);
  pack_islands(state);
  deal_out_contacts(state);
  scratch_.fit(team);
  team.for_ranges(group_count_, 1, [&](std::uint32_t first, std::uint32_t end, std::uint32_t worker) {
    for (Group& group : std::span(groups_).subspan(first, end - first)) {
      arrange_rows(state, group, scratch_[worker]);
      arrange_joints(state, joints, group);
      assign_slots(state, group);
    }
  });
}

bool Schedule::read_couplings(std::span<SubstepClient* const> clients) {
  bool changed = couplings_.size() != clients.size() + 1;
  couplings_.resize(clients.size() + 1);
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
    const int level = fixed_substeps != 0 ? 0 : level_of(state, island, islands_.bodies_of(island));
    const int substeps = fixed_substeps != 0 ? fixed_substeps : base_substeps << level;
    const std::uint32_t fill = island.body_count + island.contact_count + island.coupling_count;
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

void Schedule::arrange_joints(const RigidState& state, const JointPlan& plan, Group& group) {
  group.joint_blocks.clear();
  group.joint_colors.clear();
  group.mechanisms.clear();
  group.joint_row_count = 0;
  const JointPlan::Place* last = nullptr;
  for (const Coupling& coupling : group.couplings.back()) {
    const JointPlan::Place& place = plan.place_of(coupling.item);
    if (place.mechanism) {
      if (group.mechanisms.empty() || group.mechanisms.back() != place.mechanism)
        group.mechanisms.push_back(place.mechanism);
      continue;
    }
    const bool overflow = place.color == JointPlan::overflow_color;
    const bool new_color = last == nullptr || last->color != place.color;
    if (new_color) group.joint_colors.push_back({size_of(group.joint_blocks), 0, overflow});
    if (new_color || overflow || last->kind != place.kind || group.joint_blocks.back().count == block_size) {
      const JointData& joint = state.joints.data[coupling.item];
      group.joint_blocks.push_back(
          {.first_row = group.joint_row_count, .row_count = joint.row_count, .pinned = joint.pinned});
      group.joint_row_count += joint.row_count;
      ++group.joint_colors.back().count;
    }
    JointBlock& block = group.joint_blocks.back();
    block.a.at[block.count] = coupling.a;
    block.b.at[block.count] = coupling.b;
    block.joint.at[block.count++] = coupling.item;
    last = &place;
  }
}

/// Replaces the bodies in the blocks by their slots, and fills the unused lanes.
void Schedule::assign_slots(const RigidState& state, Group& group) const {
  const auto for_each_side = [&](const auto& visit) {
    for (RowBlock& block : group.blocks)
      for (IndexLanes* side : {&block.a, &block.b}) visit(*side, block.count);
    for (JointBlock& block : group.joint_blocks)
      for (IndexLanes* side : {&block.a, &block.b}) visit(*side, block.count);
  };
  const Bodies& bodies = state.bodies;
  std::uint32_t moving_count = group.dynamic_count;
  if (bodies.steered.count() != 0) {
    for_each_side([&](const IndexLanes& side, std::uint32_t count) {
      for (const std::uint32_t body : std::span(side.at, count)) moving_count += bodies.steered.contains(body) ? 1 : 0;
    });
  }
  group.slot_count = blocks_for(moving_count) * block_size;
  const auto pad = [](IndexLanes& lanes, std::uint32_t count) {
    std::fill(lanes.at + count, lanes.at + block_size, lanes.at[count - 1]);
  };
  for_each_side([&](IndexLanes& side, std::uint32_t count) {
    for (std::uint32_t& body : std::span(side.at, count)) {
      if (bodies.awake.contains(body)) {
        body = slots_[body];
      } else if (bodies.steered.contains(body)) {
        group.bodies.push_back(body);
        body = size_of(group.bodies) - 1;
      } else {
        body = group.slot_count++;
      }
    }
    pad(side, count);
  });
  for (RowBlock& block : group.blocks) pad(block.contact, block.count);
  for (JointBlock& block : group.joint_blocks) pad(block.joint, block.count);
}

}  // namespace visviva::detail
