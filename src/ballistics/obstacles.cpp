#include "ballistics/obstacles.hpp"

#include <tuple>
#include <utility>

#include "collision/proximity.hpp"
#include "dynamics/fluid_load.hpp"
#include "dynamics/last_step.hpp"
#include "dynamics/pair_collider.hpp"

namespace visviva::detail {
namespace {

/// A body that moves farther in a step is tested against every projectile, so that it does not widen their searches.
constexpr double widest_padding = 1;
constexpr double most_legs = 256;

/// How far a straight leg may stray from the true path.
double allowed_sag(double radius) { return std::clamp(0.1 * radius, 1e-5, 1e-3); }

/// The shares of a straight way between which it is within `radius` of the origin. Nothing if it never is.
std::optional<std::pair<double, double>> shares_within(const Vec3d& from, const Vec3d& way, double radius) {
  const double square = dot(way, way);
  const double nearest = square > 0 ? -dot(from, way) / square : 0;
  const Vec3d offset = from + way * nearest;
  const double inside = radius * radius - dot(offset, offset);
  if (inside < 0) return std::nullopt;
  const double half = square > 0 ? std::sqrt(inside / square) : 1;
  if (nearest - half > 1 || nearest + half < 0) return std::nullopt;
  return std::pair(std::max(nearest - half, 0.0), std::min(nearest + half, 1.0));
}

}  // namespace

struct Obstacles::Search {
  const ProjectileBuild& build;
  const Arc& arc;
  PieceSearch& pieces;
  /// How far the arc may stray from its chord.
  double sag;
  bool meets_dynamic = true;
  std::optional<Strike> first;
};

void Obstacles::survey() {
  const Bodies& bodies = rigid_.state().bodies;
  padding_ = 0;
  racers_.clear();
  const auto measure = [&](std::uint32_t body) {
    const double travel = length(last_shift(bodies, body)) + bodies.travel[body].last_sweep;
    if (travel <= widest_padding) {
      padding_ = std::max(padding_, travel);
    } else if (bodies.traits[body].solid) {
      racers_.push_back(body);
    }
  };
  bodies.awake.for_each(measure);
  bodies.steered.for_each(measure);
}

Transform Obstacles::back_to(std::uint32_t body, double time) const {
  const Bodies& bodies = rigid_.state().bodies;
  if (!bodies.moving(body)) return {};
  const Transform then = shape_pose_at(bodies, body, time / rigid_.state().settings.step);
  const Quatd rotation = then.rotation * conjugate(bodies.shape_pose[body].rotation);
  return {then.position - rotate(rotation, bodies.shape_pose[body].position), rotation};
}

std::optional<Strike> Obstacles::find_strike(const ProjectileBuild& build, const Arc& arc, PieceSearch& pieces) const {
  const double span = arc.to.time - arc.from.time;
  const double acceleration = std::max(length(arc.from.acceleration), length(arc.to.acceleration));
  Search search{build, arc, pieces, acceleration * span * span / 8};
  sweep_all(search);
  return search.first;
}

Vec3d Obstacles::push(const ProjectileBuild& build, double time, const Vec3d& from, const Vec3d& to,
                      PieceSearch& pieces) const {
  const double end = rigid_.state().settings.step;
  if (time >= end) return to;
  const Vec3d velocity = (to - from) * (1 / (end - time));
  const Arc arc{{time, from, velocity}, {end, to, velocity}};
  Search search{build, arc, pieces, 0, false};
  sweep_all(search);
  return search.first ? search.first->center : to;
}

void Obstacles::sweep_all(Search& search) const {
  const Arc& arc = search.arc;
  const Vec3d way = arc.to.position - arc.from.position;
  const double range = length(way);
  const auto visit = [&](std::uint32_t body) {
    sweep(body, search);
    return range;
  };
  const auto ray = [&](double padding) {
    return BoxRay(arc.from.position, direction_or(way, unit_axis(0)),
                  uniform(1.01 * (search.build.airframe.radius + search.sag + padding)));
  };
  rigid_.broad_phase().trace(ray(0), range, true, false, visit);
  rigid_.broad_phase().trace(ray(padding_), range, false, true, visit);
  for (const std::uint32_t body : racers_) sweep(body, search);
}

// The path is taken as the body sees it, in straight legs. They depend on no other body, since bodies come in any
// order.
void Obstacles::sweep(std::uint32_t body, Search& search) const {
  const Bodies& bodies = rigid_.state().bodies;
  const ProjectileBuild& build = search.build;
  if (bodies.traits[body].trigger || !bodies.layering[body].meets({build.def.layers, build.def.mask})) return;
  if (!search.meets_dynamic && bodies.is_dynamic(body)) return;
  const Collider target = collider_of(bodies, body);
  const Arc& arc = search.arc;
  const double radius = build.airframe.radius;
  const double span = arc.to.time - arc.from.time;
  const double step = rigid_.state().settings.step;
  const bool moving = bodies.moving(body);

  // Only the part of the arc that passes through a ball around the body counts.
  const Vec3d velocity = moving ? last_shift(bodies, body) * (1 / step) : Vec3d{};
  const Vec3d start = arc.from.position - bodies.motion[body].pose.position + velocity * (step - arc.from.time);
  const Vec3d way = arc.to.position - arc.from.position - velocity * span;
  const double reach = 1.01 * (bodies.traits[body].turn_radius + target.shape.convex.radius + radius + search.sag);
  const auto shares = target.shape.unbounded ? std::pair(0.0, 1.0) : shares_within(start, way, reach);
  if (!shares) return;
  const double part = shares->second - shares->first;

  const Quatf& turn = bodies.history[body].rotation;
  const double angle = moving ? length(turn_of({to_double(turn.v), turn.w})) * span / step : 0;
  const double sag = search.sag + (angle > 0 ? angle * (2 * length(way) + angle * reach) / 8 : 0);
  const int legs = static_cast<int>(std::clamp(std::ceil(part * std::sqrt(sag / allowed_sag(radius))), 1.0, most_legs));
  const auto time_of = [&](double leg) { return arc.from.time + span * (shares->first + part * leg / legs); };
  const auto place_at = [&](double time) { return back_to(body, time).unapply(arc.at(time).position); };

  // It leaves freely what it only rests against, and what its center is in. A triangle has no side for one that is on
  // it.
  const double deepest = radius * (target.shape.composite() ? -0.999 : -1.001);
  Vec3d shift{};
  const auto is_in_the_way = [&](const Proximity& touch) {
    return dot(touch.normal, shift) < -1e-9 * length(shift) && touch.distance > deepest &&
           stops(bodies, body, touch.normal);
  };
  const FunctionRef<bool(const Proximity&)> accept = is_in_the_way;

  Vec3d to = place_at(time_of(0));
  for (int leg = 0; leg < legs && (!search.first || time_of(leg) <= search.first->time); ++leg) {
    const Transform from{std::exchange(to, place_at(time_of(leg + 1)))};
    shift = to - from.position;
    const std::optional<Proximity> touch =
        find_first_touch(target, {*data_of(build.ball), from}, {shift, 0, &accept}, search.pieces);
    if (!touch) continue;
    const double time = std::min(time_of(leg + touch->time), arc.to.time);
    if (!search.first || std::tie(time, body) < std::tie(search.first->time, search.first->body))
      search.first = {time, body, bodies.material(body, material_slot(target.shape, touch->piece_a)),
                      from.position + shift * touch->time, touch->normal};
    return;
  }
}

}  // namespace visviva::detail
