#include "dynamics/pair_collider.hpp"

#include <utility>

#include "base/prefetch.hpp"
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

void prefetch_for(const RigidState& state, const Pair& pair) {
  for (const std::uint32_t body : {pair.a, pair.b}) {
    prefetch(state.bodies.shape_pose[body]);
    prefetch(Access::data(state.bodies.shape[body]));
    prefetch(state.bodies.motion[body].pose.position);
  }
  if (pair.manifold == no_index) return;
  prefetch(state.contacts.manifolds[pair.manifold]);
  prefetch(state.contacts.links[pair.manifold]);
}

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

void PairCollider::collide(std::span<const std::uint32_t> pairs, Visit visit) {
  constexpr std::size_t lead = 3;
  sag_ = state_.settings.sag();
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (i + lead < pairs.size()) prefetch_for(state_, state_.pairs[pairs[i + lead]]);
    Pair& pair = state_.pairs[pairs[i]];
    const Approach approach = approach_of(pair);
    const Collider a = collider_of(bodies_, pair.a);
    const Collider b = collider_of(bodies_, pair.b);
    if (RoundBatch::suits(a, b, approach)) {
      enqueue(round_, pairs[i], approach, visit);
    } else if (BoxBatch::suits(a, b, approach)) {
      enqueue(boxes_, pairs[i], approach, visit);
    } else if (SurfaceBatch::suits(a, b, approach)) {
      enqueue(surfaces_, pairs[i], approach, visit, spin_of(state_, pair.b).turn);
    } else {
      visit(pairs[i], collide_one(pair, approach));
    }
  }
  flush(round_, visit);
  flush(boxes_, visit);
  flush(surfaces_, visit);
}

template <class Batch, class... Input>
void PairCollider::enqueue(Queue<Batch>& queue, std::uint32_t index, const Approach& approach, Visit visit,
                           const Input&... more) {
  const Pair& pair = state_.pairs[index];
  queue.batch.set(queue.count, collider_of(bodies_, pair.a), collider_of(bodies_, pair.b), approach, more...);
  queue.pairs[queue.count] = {index, approach};
  if (++queue.count == block_size) flush(queue, visit);
}

template <class Batch>
void PairCollider::flush(Queue<Batch>& queue, Visit visit) {
  const std::uint32_t count = std::exchange(queue.count, 0);
  queue.batch.run(count);
  for (std::uint32_t lane = 0; lane < count; ++lane) {
    const auto& [index, approach] = queue.pairs[lane];
    visit(index, read(queue.batch, lane, state_.pairs[index], approach));
  }
}

template <class Batch>
PairCollider::Outcome PairCollider::read(Batch& batch, std::uint32_t lane, Pair& pair, const Approach& approach) {
  return batch.read(lane, encounter_) ? judge_encounter(pair, approach) : collide_one(pair, approach);
}

PairCollider::Outcome PairCollider::read(SurfaceBatch& batch, std::uint32_t lane, Pair& pair,
                                         const Approach& approach) {
  const auto touches = batch.read(lane, [&](const Touch& touch) { return is_stopped(pair, touch); });
  return touches ? judge(pair, approach, *touches) : collide_one(pair, approach);
}

Approach PairCollider::approach_of(const Pair& pair) {
  const Travel& a = bodies_.travel[pair.a];
  const Travel& b = bodies_.travel[pair.b];
  const Vec3d shift = to_double(b.next_shift - a.next_shift);
  const double margin = contact_margin * size_of_pair(pair) + sag_;
  const double sweep = a.next_sweep + b.next_sweep;
  if (sweep <= whirl_share * size_of_pair(pair))
    return {shift, margin + sweep, nullptr, state_.settings.locks.position.any()};
  spins_[0] = spin_of(state_, pair.a);
  spins_[1] = spin_of(state_, pair.b);
  return {
      shift,
      margin + sweep_near(bodies_, pair.a, pair.b, length(shift)) + sweep_near(bodies_, pair.b, pair.a, length(shift)),
      spins_, state_.settings.locks.position.any()};
}

PairCollider::Outcome PairCollider::collide_one(Pair& pair, const Approach& approach) {
  const Collider a = collider_of(bodies_, pair.a);
  const Collider b = collider_of(bodies_, pair.b);
  const auto covered = [&](const Brink& brink) { return is_covered(pair, brink); };
  const auto stopped = [&](const Touch& touch) { return is_stopped(pair, touch); };
  if (a.shape.composite() || b.shape.composite())
    return judge(pair, approach, composite_.collide(a, b, approach, covered, stopped));
  detail::collide(a, b, approach, to_double(pair.axis), pair.features, covered, encounter_);
  return judge_encounter(pair, approach);
}

PairCollider::Outcome PairCollider::judge_encounter(Pair& pair, const Approach& approach) {
  pair.axis = to_float(encounter_.axis);
  if (encounter_.patch.count != 0)
    return judge(pair, approach, {static_cast<const Touch*>(&encounter_), is_stopped(pair, encounter_) ? 1U : 0U});
  pair.slack = static_cast<float>(encounter_.gap - contact_margin * size_of_pair(pair) - sag_);
  return {};
}

PairCollider::Outcome PairCollider::judge(Pair& pair, const Approach& approach, std::span<const Touch> touches) {
  const Traits& a = bodies_.traits[pair.a];
  const Traits& b = bodies_.traits[pair.b];
  const double size = size_of_pair(pair);
  const bool one_way = a.one_way || b.one_way;

  // Four points stand for a round face only if one of them is where it tilts to, so they must follow sooner.
  const bool rimmed =
      data_of(bodies_.shape[pair.a])->convex.has_rim() || data_of(bodies_.shape[pair.b])->convex.has_rim();
  const bool ahead = std::ranges::any_of(touches, [](const Touch& touch) { return touch.time > 0; });
  pair.slack = ahead || one_way ? Pair::overdue : static_cast<float>((rimmed ? 0.1 : 1) * reuse_share * size);

  Outcome outcome{touches, approach.shift, approach.spins != nullptr && !touches.empty()};
  if (a.composite || b.composite || !a.dynamic()) {
    const double depth = touches.empty() ? 0 : std::max(-touches.front().patch.points[0].separation, 0.0);
    outcome.precarious = depth + length(approach.shift) + bodies_.travel[pair.a].next_sweep > precarious_share * size;
    if (outcome.precarious) pair.slack = Pair::overdue;
    // Hidden edges give no contact, however deep they are.
    outcome.precarious |= touches.empty();
  }
  return outcome;
}

bool PairCollider::is_covered(const Pair& pair, const Brink& brink) {
  const std::uint32_t owner = brink.of_b ? pair.b : pair.a;
  const std::uint32_t visitor = pair.other_than(owner);
  if (bodies_.traits[owner].composite &&
      is_near_point(collider_of(bodies_, owner), brink.point, brink.tolerance, brink.piece, search_))
    return true;
  if (!bodies_.traits[visitor].dynamic()) return false;

  const Aabb place = Aabb::around(brink.point - uniform(brink.tolerance), brink.point + uniform(brink.tolerance));
  bool found = false;
  state_.pairs.for_each_of(visitor, [&](std::uint32_t index) {
    const std::uint32_t other = state_.pairs[index].other_than(visitor);
    if (found || other == owner || state_.pairs[index].muted || !state_.proxies.boxes[other].overlaps(place)) return;
    found = is_near_point(collider_of(bodies_, other), brink.point, brink.tolerance, std::nullopt, search_);
  });
  return found;
}

/// A platform takes up only what arrives at its top, not what is on its way through.
bool PairCollider::is_stopped(const Pair& pair, const Touch& touch) const {
  if (!bodies_.traits[pair.a].one_way && !bodies_.traits[pair.b].one_way) return true;
  float sunk = 0;
  state_.contacts.for_each_from(pair.manifold, [&](std::uint32_t contact) {
    sunk = std::min(sunk, state_.contacts.manifolds[contact].separation[0]);
  });
  return stops(bodies_, pair.a, touch.patch.normal) && stops(bodies_, pair.b, -touch.patch.normal) &&
         touch.patch.points[0].separation >
             sunk - (pair.manifold == no_index ? 1 : 5) * contact_margin * size_of_pair(pair);
}

}  // namespace visviva::detail
