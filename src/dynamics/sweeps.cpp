#include "dynamics/sweeps.hpp"

#include <tuple>
#include <utility>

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

/// Where a point of a body's shape was after a share of the step, as seen from another that is held where it is now.
Vec3d place_seen_from(const Bodies& bodies, std::uint32_t other, std::uint32_t body, const Vec3d& point, double share) {
  const Vec3d place = (share == 1 ? bodies.shape_pose[body] : shape_pose_at(bodies, body, share)).apply(point);
  if (share == 1 || !bodies.moving(other)) return place;
  return bodies.shape_pose[other].apply(shape_pose_at(bodies, other, share).unapply(place));
}

/// Into how many straight legs the arc of a point around a turning body is cut, so that none leaves it by `error`.
int legs_around(const Bodies& bodies, std::uint32_t body, double error) {
  const double sweep = bodies.travel[body].last_sweep;
  if (sweep == 0) return 1;
  return static_cast<int>(std::min(std::ceil(sweep / std::sqrt(2 * error * bodies.traits[body].turn_radius)), 32.0));
}

/// A point well inside a shape, in its frame: the centroid, or where that is in a hollow, the center of a part.
std::optional<Vec3d> heart_of(const ShapeData& shape, PieceSearch& search) {
  const Transform frame;
  const Collider collider{shape, frame};
  if (!shape.composite() || is_near_point(collider, {}, 1e-3 * shape.size, std::nullopt, search) ||
      surface_encloses(collider, {}))
    return Vec3d{};
  const auto solid_size = [](const ShapePart& part) { return part.shape->composite() ? 0 : part.shape->size; };
  const auto thickest = std::ranges::max_element(shape.parts, {}, solid_size);
  if (thickest == shape.parts.end() || solid_size(*thickest) == 0) return std::nullopt;
  return thickest->pose.position;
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
      if (bodies.awake.contains(body) && (!bodies.traits[other].dynamic() || could_hold(bodies, other, body)))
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
  if (!bodies.awake.contains(ball) || bodies.traits[bat].one_way || bodies.traits[ball].one_way) return;
  if (bodies.traits[bat].dynamic() && bodies.inertia[bat].mass < 2 * bodies.inertia[ball].mass) return;

  const double deep = deep_share * bodies.traits[ball].size;
  const double travel = length(last_shift(bodies, ball) - last_shift(bodies, bat)) + bodies.travel[bat].last_sweep;
  const int slices = static_cast<int>(std::clamp(std::ceil(travel / deep), 1.0, 96.0));
  for (int slice = 0; slice <= slices; ++slice) {
    const double share = static_cast<double>(slice) / slices;
    const Transform of_bat = shape_pose_at(bodies, bat, share);
    const Transform of_ball = shape_pose_at(bodies, ball, share);
    const std::optional<Proximity> overlap = find_nearest(
        {*data_of(bodies.shape[bat]), of_bat}, {*data_of(bodies.shape[ball]), of_ball}, -deep, worker.search);
    if (!overlap) continue;
    const Vec3d normal = rotate(bodies.shape_pose[bat].rotation, unrotate(of_bat.rotation, overlap->normal));
    const Vec3d lag = place_seen_from(bodies, bat, ball, {}, share) - bodies.shape_pose[ball].position;
    const double depth = dot(lag, normal) - overlap->distance;
    if (slice != 0 && depth > deep) worker.corrections.push_back({ball, normal * depth});
    return;
  }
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
  if (bodies.traits[body].one_way || bodies.traits[obstacle].one_way) return;
  const std::optional<Vec3d> heart = heart_of(*data_of(bodies.shape[body]), worker.search);
  if (!heart) return;
  const double deep = deep_share * bodies.traits[body].size;
  const int legs = legs_around(bodies, obstacle, deep);
  const Collider target = collider_of(bodies, obstacle);
  Vec3d to = place_seen_from(bodies, obstacle, body, *heart, 0);
  for (int leg = 1; leg <= legs; ++leg) {
    const Vec3d from =
        std::exchange(to, place_seen_from(bodies, obstacle, body, *heart, static_cast<double>(leg) / legs));
    const double distance = length(to - from);
    if (distance == 0) continue;
    const Vec3d direction = (to - from) * (1 / distance);
    const std::optional<RayEntry> entry =
        cast_ray(target.shape, target.pose, {from, direction, distance + 0.04 * deep});
    if (!entry) continue;
    const double short_of_it = std::max(entry->distance + deep / std::min(dot(entry->normal, direction), -1e-9), 0.0);
    worker.corrections.push_back({body, from + direction * short_of_it - bodies.shape_pose[body].apply(*heart)});
    return;
  }
}

}  // namespace visviva::detail
