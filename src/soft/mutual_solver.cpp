#include "soft/mutual_solver.hpp"

namespace visviva::detail::soft {
namespace {

/// The share of a deep overlap that is undone in a substep. With less, a hard impact presses layers through each other.
constexpr float recovery = 0.6F;

VISVIVA_INLINE float least_speed(const Node* nodes, const MutualRow& row, float rate, float fastest_recovery) {
  const auto [a, b, c, d] = row.nodes;
  const Vec3f apart = weighted({nodes[a].place(), nodes[b].place(), nodes[c].place(), nodes[d].place()}, row.weights);
  const float gap = dot(apart, row.normal) - row.thickness;
  const float deep = std::max(-gap - row.thickness / 4, 0.0F);
  return gap > 0 ? -gap * rate : std::min(deep * recovery * rate - gap * gentle_rate, fastest_recovery);
}

VISVIVA_INLINE Vec3f velocity_of(const Node* nodes, const MutualRow& row) {
  const auto [a, b, c, d] = row.nodes;
  return weighted({nodes[a].velocity.value, nodes[b].velocity.value, nodes[c].velocity.value, nodes[d].velocity.value},
                  row.weights);
}

/// Two solids that were made within each other catch at many places, from all sides.
bool is_between_solids(const Swarm& swarm, const MutualRow& row) {
  const auto is_solid = [&](std::uint32_t member) { return swarm.members[member].model->form() == Form::Solid; };
  return row.members[0] != row.members[1] && std::ranges::all_of(row.members, is_solid);
}

VISVIVA_INLINE float mass_of(const Node* nodes, const MutualRow& row) {
  float mobility = 0;
  for (int i = 0; i < 4; ++i) mobility += nodes[row.nodes[i]].velocity.w * row.weights[i] * row.weights[i];
  return mobility > 1e-3F * nodes[row.nodes[0]].velocity.w + 1e-20F ? 1 / mobility : 0;
}

}  // namespace

/// Returns what it adds to the tally.
VISVIVA_INLINE Vec3f MutualSolver::solve(Node* nodes, const MutualRow& row, Tally& tally) {
  const Vec3f velocity = velocity_of(nodes, row);
  // Until the end, impulses are per mass.
  const Vec3f stopping = tally.kick - velocity;
  const float along = dot(stopping, row.normal);
  const float pressing = along + tally.least;
  if (pressing <= 0 && is_zero(tally.kick)) return {};
  const Vec3f total =
      pressing > 0 ? row.normal * pressing + row.friction.limit(stopping - row.normal * along, pressing) : Vec3f{};
  const Vec3f change = total - std::exchange(tally.kick, total);
  const Vec3f impulse = change * mass_of(nodes, row);
  for (int i = 0; i < 4; ++i) {
    Padded& own = nodes[row.nodes[i]].velocity;
    own.value += impulse * (own.w * row.weights[i]);
  }
  return change;
}

// Impulses add up, and a later pass may take back what an earlier one gave. Otherwise friction would drive things on.
void MutualSolver::solve(Swarm& swarm, std::span<const MutualRow* const> rows) {
  Node* nodes = swarm.nodes.data();
  const auto rate = static_cast<float>(1 / swarm.substep);
  // Parts that were made overlapping are not thrown apart.
  const auto fastest_recovery = static_cast<float>(std::max(0.5 * swarm.top_speed, 1.0));
  tallies_.resize(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const MutualRow& row = *rows[i];
    float least = least_speed(nodes, row, rate, fastest_recovery);
    if (is_between_solids(swarm, row))
      least = with_limited_push(least, dot(velocity_of(nodes, row), row.normal), 1 / rate);
    tallies_[i] = {least, {}};
  }
  passes_.begin(swarm.nodes.size(), swarm.top_speed);
  do {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const MutualRow& row = *rows[i];
      if (!passes_.is_first() && !passes_.is_due(row.nodes)) continue;
      const Vec3f change = solve(nodes, row, tallies_[i]);
      if (!is_zero(change)) passes_.report(row.nodes, dot(change, change), 0.05F * rate * row.thickness);
    }
  } while (passes_.next());

  for (std::size_t i = 0; swarm.members.size() > 1 && i < rows.size(); ++i) {
    const MutualRow& row = *rows[i];
    const auto [first, second] = row.members;
    if (first == second || is_zero(tallies_[i].kick)) continue;
    const float side = first > second ? 1 : -1;
    const Vec3f place =
        nodes[row.nodes[0]].place() * row.weights[0] + nodes[row.nodes[1]].place() * (1 - row.weights[0]);
    swarm.ledger.between(std::max(first, second), true, std::min(first, second))
        .add(place, row.normal * side, tallies_[i].kick * (side * mass_of(nodes, row)));
  }
}

}  // namespace visviva::detail::soft
