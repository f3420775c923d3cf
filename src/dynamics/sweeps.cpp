#include "dynamics/sweeps.hpp"

#include <tuple>

#include "collision/proximity.hpp"
#include "collision/ray_cast.hpp"
#include "dynamics/last_step.hpp"
#include "dynamics/pair_collider.hpp"
#include "dynamics/pair_filter.hpp"
#include "dynamics/prediction.hpp"

namespace visviva::detail {
namespace {

/// An overlap of this share of a body's size is on the way to passing through. A lesser one is left to the solver.
constexpr double deep_share = 0.25;

struct Intrusion {
  /// Out of the obstacle.
  Vec3d normal;
  /// How far the body has ended behind where they touched.
  double depth;
};

/// Of a body that came by `way` to where it is. Both are taken as they are turned now, since that is how they will
/// stay.
std::optional<Intrusion> find_intrusion(const Bodies& bodies, std::uint32_t body, std::uint32_t obstacle,
                                        const Vec3d& way, PieceSearch& search) {
  const double deep = deep_share * bodies.traits[body].size;
  const Transform start{bodies.shape_pose[body].position - way, bodies.shape_pose[body].rotation};
  const auto arrives = [&](const Proximity& touch) {
    return touch.time > 0 && stops(bodies, obstacle, touch.normal) && stops(bodies, body, -touch.normal);
  };
  const FunctionRef<bool(const Proximity&)> accept = arrives;
  const std::optional<Proximity> touch = find_first_touch(
      collider_of(bodies, obstacle), {*data_of(bodies.shape[body]), start}, {way, -deep, &accept}, search);
  if (!touch) return std::nullopt;
  return Intrusion{touch->normal, deep - dot(touch->normal, way) * (1 - touch->time)};
}

/// The way that the center of a body's shape has come, as seen from another body that is held where it is now.
Vec3d way_seen_from(const Bodies& bodies, std::uint32_t other, std::uint32_t body) {
  const Vec3d start = shape_pose_at(bodies, body, 0).position;
  const Vec3d& end = bodies.shape_pose[body].position;
  if (!bodies.moving(other)) return end - start;
  return end - bodies.shape_pose[other].apply(shape_pose_at(bodies, other, 0).unapply(start));
}

/// Whether a dynamic body is large enough to be a container for another.
bool could_hold(const Bodies& bodies, std::uint32_t outer, std::uint32_t inner) {
  const Traits& traits = bodies.traits[inner];
  return bodies.traits[outer].turn_radius > 3 * std::max(traits.turn_radius, traits.size / 2);
}

/// The share of its own way that a body must give up to come `depth` along `normal`. Above 1, that is not enough.
double share_to_undo(const Vec3d& way, const Vec3d& normal, double depth) {
  const double progress = -dot(way, normal);
  return progress > 0 ? depth / progress : 0;
}

}  // namespace

bool Sweeper::Correction::operator<(const Correction& other) const {
  const auto rank = [](const Correction& c) {
    return std::tuple(c.body, -dot(c.shift, c.shift), c.shift.x, c.shift.y, c.shift.z);
  };
  return rank(*this) < rank(other);
}

void Sweeper::run(std::span<const std::uint32_t> deflected, PairWatch& watch, Team& team) {
  workers_.fit(team);
  const Bodies& bodies = state_.bodies;
  const auto note_corrected = [&] {
    for (const Correction& correction : corrections_) bodies_.push_back(correction.body);
  };
  bodies_.assign(deflected.begin(), deflected.end());
  correct(watch.whirling, team, [&](std::uint32_t pair, Worker& worker) { carry_along(state_.pairs[pair], worker); });
  note_corrected();
  correct(watch.precarious, team, [&](std::uint32_t index, Worker& worker) {
    const Pair& pair = state_.pairs[index];
    for (const std::uint32_t body : {pair.a, pair.b}) {
      const std::uint32_t other = pair.other_than(body);
      if (bodies.traits[body].dynamic() && (!bodies.traits[other].dynamic() || could_hold(bodies, other, body)))
        sweep_center(body, other, worker);
    }
  });
  note_corrected();
  correct(bodies_, team, [&](std::uint32_t body, Worker& worker) { sweep_body(body, worker); });

  // Where a body has been set back to, a wall may have come since. What cannot give way has the last word.
  bodies_.clear();
  note_corrected();
  correct(bodies_, team, [&](std::uint32_t body, Worker& worker) {
    state_.pairs.for_each_of(body, [&](std::uint32_t index) {
      const Pair& pair = state_.pairs[index];
      if (!pair.muted && !bodies.traits[pair.a].dynamic()) sweep_center(body, pair.a, worker);
    });
  });

  workers_.drain_sorted(&Worker::triggers, triggers_);
  for (const auto [low, high] : triggers_)
    if (const std::uint32_t pair = add_pair(state_, low, high); pair != no_index) watch.sensing.push_back(pair);
}

/// Lets `visit(item, worker)` propose corrections, and makes the largest for each body.
template <class Visit>
void Sweeper::correct(std::span<const std::uint32_t> items, Team& team, const Visit& visit) {
  team.for_ranges(size_of(items), 16, [&](std::uint32_t first, std::uint32_t end, std::uint32_t worker) {
    for (const std::uint32_t item : items.subspan(first, end - first)) visit(item, workers_[worker]);
  });
  workers_.drain_sorted(&Worker::corrections, corrections_);
  corrections_.erase(std::ranges::unique(corrections_, {}, &Correction::body).begin(), corrections_.end());
  Bodies& bodies = state_.bodies;
  for (const auto& [body, wanted] : corrections_) {
    const Vec3d shift = bodies.inertia[body].locks.position.drop(wanted);
    bodies.motion[body].pose.position += shift;
    bodies.travel[body].last_shift += to_float(shift);
    bodies.place_shape(body);
    if (predict(state_, body)) broad_phase_.mark_moved(body);
    state_.pairs.for_each_of(body, [&](std::uint32_t pair) { state_.pairs[pair].slack = Pair::overdue; });
  }
}

// A contact drives a ball off along a straight line, while the bat goes on along its arc and may overtake it.
void Sweeper::carry_along(const Pair& pair, Worker& worker) const {
  const Bodies& bodies = state_.bodies;
  const std::uint32_t bat = bodies.travel[pair.a].last_sweep > bodies.travel[pair.b].last_sweep ? pair.a : pair.b;
  const std::uint32_t ball = pair.other_than(bat);
  if (pair.muted || !bodies.awake.contains(ball)) return;
  if (bodies.traits[bat].dynamic() && bodies.inertia[bat].mass < 2 * bodies.inertia[ball].mass) return;
  if (const auto intrusion = find_intrusion(bodies, ball, bat, way_seen_from(bodies, bat, ball), worker.search))
    worker.corrections.push_back({ball, intrusion->normal * intrusion->depth});
}

void Sweeper::sweep_body(std::uint32_t body, Worker& worker) const {
  const Bodies& bodies = state_.bodies;
  state_.pairs.for_each_of(body, [&](std::uint32_t index) {
    const Pair& pair = state_.pairs[index];
    if (pair.muted) return;
    const std::uint32_t other = pair.other_than(body);
    const bool simple = !bodies.traits[body].composite && !bodies.traits[other].composite;
    // One plane parts two convex shapes: the solver's, or that of the pair's axis.
    const float advance = -dot(pair.axis, bodies.travel[pair.b].last_shift - bodies.travel[pair.a].last_shift);
    if (!simple || (pair.manifold == no_index && advance - pair.slack > deep_share * bodies.traits[body].size))
      sweep_shape(body, other, worker);
    if (!bodies.traits[other].dynamic()) sweep_center(body, other, worker);
  });
  sweep_strangers(body, worker);
}

/// If the body has left its box, it may have met those that it is no pair with.
void Sweeper::sweep_strangers(std::uint32_t body, Worker& worker) const {
  const Bodies& bodies = state_.bodies;
  const Transform& pose = bodies.shape_pose[body];
  const Vec3d half = data_of(bodies.shape[body])->half_extent(pose.rotation);
  const Vec3d back = -last_shift(bodies, body);
  const Aabb& foreseen = state_.proxies.paired_boxes[body];
  const Vec3d core = half - uniform(deep_share * bodies.traits[body].size);
  if (foreseen.contains(Aabb::around(pose.position - core, pose.position + core))) return;

  worker.candidates.clear();
  broad_phase_.find_near(Aabb::around(pose.position - half + lower(back, {}), pose.position + half + upper(back, {})),
                         worker.candidates);
  for (const std::uint32_t other : worker.candidates) {
    if (other == body || foreseen.overlaps(state_.proxies.paired_boxes[other]) || !may_meet(state_, body, other))
      continue;
    if (bodies.traits[body].trigger || bodies.traits[other].trigger) {
      if (bodies.traits[body].trigger != bodies.traits[other].trigger)
        worker.triggers.push_back({std::min(body, other), std::max(body, other)});
      continue;
    }
    sweep_shape(body, other, worker);
    if (!bodies.traits[other].dynamic()) sweep_center(body, other, worker);
  }
}

void Sweeper::sweep_shape(std::uint32_t body, std::uint32_t obstacle, Worker& worker) const {
  const Bodies& bodies = state_.bodies;
  const Vec3d way = last_shift(bodies, body) - last_shift(bodies, obstacle);
  if (length(way) < deep_share * bodies.traits[body].size) return;
  const std::optional<Intrusion> intrusion = find_intrusion(bodies, body, obstacle, way, worker.search);
  if (!intrusion) return;

  // The one that came on faster gives way first.
  auto [normal, depth] = *intrusion;
  if (bodies.awake.contains(obstacle) && dot(last_shift(bodies, obstacle) + last_shift(bodies, body), normal) > 0) {
    std::swap(body, obstacle);
    normal = -normal;
  }
  const double share = share_to_undo(last_shift(bodies, body), normal, depth);
  if (share > 0) worker.corrections.push_back({body, last_shift(bodies, body) * -std::min(share, 1.0)});
  if (share <= 1 || !bodies.awake.contains(obstacle)) return;
  const double rest = share_to_undo(last_shift(bodies, obstacle), -normal, depth * (1 - 1 / share));
  if (rest > 0) worker.corrections.push_back({obstacle, last_shift(bodies, obstacle) * -std::min(rest, 1.0)});
}

// While the center of a body is on the right side of a surface, contacts push it out the right way.
void Sweeper::sweep_center(std::uint32_t body, std::uint32_t obstacle, Worker& worker) const {
  const Bodies& bodies = state_.bodies;
  const Vec3d way = way_seen_from(bodies, obstacle, body);
  const double distance = length(way);
  if (distance == 0 || bodies.traits[body].one_way) return;
  const double size = bodies.traits[body].size;
  const Vec3d& center = bodies.shape_pose[body].position;
  const Collider target = collider_of(bodies, obstacle);
  const std::optional<RayEntry> entry =
      cast_ray(target.shape, target.pose, {center - way, way * (1 / distance), distance + 0.01 * size});
  if (!entry || !stops(bodies, obstacle, entry->normal)) return;
  const Collider own = collider_of(bodies, body);
  const bool hollow = own.shape.composite() && !surface_encloses(own, center) &&
                      !is_near_point(own, center, 1e-3 * size, std::nullopt, worker.search);
  if (hollow) return;
  const double depth = deep_share * size - dot(entry->normal, way) * (1 - entry->distance / distance);
  worker.corrections.push_back({body, way * -std::min(share_to_undo(way, entry->normal, depth), 1.0)});
}

}  // namespace visviva::detail
