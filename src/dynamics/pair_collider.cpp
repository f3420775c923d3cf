#include "dynamics/pair_collider.hpp"

#include "collision/proximity.hpp"

namespace visviva::detail {
namespace {

// These are shares of the smaller body's size.

/// A manifold is reused until its bodies have moved against each other by this much.
constexpr double reuse_share = 0.01;
/// From this sweep on, turning is followed along its arc.
constexpr double whirl_share = 0.25;
/// A center is half a size from the surface, and half of that is to spare.
constexpr double precarious_share = 0.25;

Spin spin_of(const RigidState& state, std::uint32_t body) {
  const Motion& motion = state.bodies.motion[body];
  return {motion.pose.position, motion.angular_velocity * state.settings.step};
}

/// The sweep of those parts of a body that the other can reach.
double sweep_near(const Bodies& bodies, std::uint32_t body, std::uint32_t other, double travel) {
  const double radius = bodies.traits[body].turn_radius;
  const double farthest = length(bodies.motion[other].pose.position - bodies.motion[body].pose.position) + travel +
                          bodies.traits[other].turn_radius + bodies.traits[other].size;
  return bodies.travel[body].next_sweep * (farthest < radius ? farthest / radius : 1);
}

}  // namespace

bool stops(const Bodies& bodies, std::uint32_t body, const Vec3d& outward) {
  if (!bodies.traits[body].one_way) return true;
  const Vec3d side = rotate(bodies.motion[body].pose.rotation, bodies.extras(body).one_way);
  return dot(outward, side) > 0.5 * length(side);
}

PairCollider::Outcome PairCollider::collide(const RigidState& state, Pair& pair, double sag) {
  const Bodies& bodies = state.bodies;
  const Collider a = collider_of(bodies, pair.a);
  const Collider b = collider_of(bodies, pair.b);
  const Travel& travel_a = bodies.travel[pair.a];
  const Travel& travel_b = bodies.travel[pair.b];
  const double size = std::min(a.shape.size, b.shape.size);
  const double margin = contact_margin * size + sag;
  const double sweep = travel_a.next_sweep + travel_b.next_sweep;
  Approach approach{to_double(travel_b.next_shift - travel_a.next_shift), margin + sweep};
  Spin spins[2];  // NOLINT(*-member-init): set if used
  if (sweep > whirl_share * size) {
    spins[0] = spin_of(state, pair.a);
    spins[1] = spin_of(state, pair.b);
    const double travel = length(approach.shift);
    approach.margin = margin + sweep_near(bodies, pair.a, pair.b, travel) + sweep_near(bodies, pair.b, pair.a, travel);
    approach.spins = spins;
  }

  const auto covered = [&](const Brink& brink) { return is_covered(state, pair, brink); };
  const bool composite = a.shape.composite() || b.shape.composite();
  Outcome outcome{.shift = approach.shift};
  if (composite) {
    outcome.touches = composite_.collide(a, b, approach, covered);
  } else {
    encounter_ = detail::collide(a, b, approach, to_double(pair.axis), pair.features, covered);
    pair.axis = to_float(encounter_.axis);
    if (encounter_.patch.count == 0) {
      pair.slack = static_cast<float>(encounter_.gap - margin);
      return outcome;
    }
    outcome.touches = {static_cast<const Touch*>(&encounter_), 1};
  }

  const bool one_way = bodies.traits[pair.a].one_way || bodies.traits[pair.b].one_way;
  if (one_way) outcome.touches = without_one_way(bodies, pair, outcome.touches);
  const bool ahead = std::ranges::any_of(outcome.touches, [](const Touch& touch) { return touch.time > 0; });
  // With no slack, the pair is looked at in the next step. Infinite debt holds whichever way they move.
  pair.slack = ahead || (one_way && outcome.touches.empty()) ? -Aabb::infinity : static_cast<float>(reuse_share * size);
  outcome.whirling = approach.spins != nullptr && !outcome.touches.empty();
  if (composite || !a.dynamic) {
    const double depth =
        outcome.touches.empty() ? 0 : std::max(-outcome.touches.front().patch.points[0].separation, 0.0);
    outcome.precarious = depth + length(approach.shift) > precarious_share * size;
  }
  return outcome;
}

bool PairCollider::is_covered(const RigidState& state, const Pair& pair, const Brink& brink) {
  const Bodies& bodies = state.bodies;
  const std::uint32_t owner = brink.of_b ? pair.b : pair.a;
  const std::uint32_t visitor = pair.other_than(owner);
  if (bodies.traits[owner].composite &&
      is_near_point(collider_of(bodies, owner), brink.point, brink.tolerance, brink.piece, search_))
    return true;
  if (!bodies.traits[visitor].dynamic()) return false;

  const Aabb place = Aabb::around(brink.point - uniform(brink.tolerance), brink.point + uniform(brink.tolerance));
  bool found = false;
  state.pairs.for_each_of(visitor, [&](std::uint32_t index) {
    const std::uint32_t other = state.pairs[index].other_than(visitor);
    if (found || other == owner || state.pairs[index].muted || !state.proxies.boxes[other].overlaps(place)) return;
    found = is_near_point(collider_of(bodies, other), brink.point, brink.tolerance, std::nullopt, search_);
  });
  return found;
}

/// A platform takes up only what arrives at its top, not what is on its way through.
std::span<const Touch> PairCollider::without_one_way(const Bodies& bodies, const Pair& pair,
                                                     std::span<const Touch> touches) {
  const double arrived = -contact_margin * std::min(bodies.traits[pair.a].size, bodies.traits[pair.b].size);
  kept_.clear();
  for (const Touch& touch : touches)
    if (stops(bodies, pair.a, touch.patch.normal) && stops(bodies, pair.b, -touch.patch.normal) &&
        (pair.manifold != no_index || touches.front().patch.points[0].separation > arrived))
      kept_.push_back(touch);
  return kept_;
}

}  // namespace visviva::detail
