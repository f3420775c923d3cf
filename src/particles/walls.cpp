#include "particles/walls.hpp"

#include "collision/proximity.hpp"
#include "dynamics/pair_collider.hpp"

namespace visviva::detail {

void add_props(const RigidState& state, std::uint32_t body, std::vector<Wall>& props) {
  const Bodies& bodies = state.bodies;
  const auto add_contact = [&](std::uint32_t contact) {
    const Link& link = state.contacts.links[contact];
    const Manifold& manifold = state.contacts.manifolds[contact];
    if (link.a_dynamic || !link.touching) return;
    const Vec3d normal = -normalized(to_double(manifold.normal));
    for (int i = 0; i < link.point_count; ++i) {
      if (manifold.separation[i] > highest_step * manifold.size) continue;
      const Vec3d arm = to_double(manifold.points[i].arm);
      const Vec3d place = bodies.motion[body].pose.position + arm;
      const double closing =
          dot(bodies.motion[body].velocity_at(place) - bodies.motion[link.a].velocity_at(place), normal);
      props.push_back({.body = body,
                       .normal = normal,
                       .motion = {.arm = arm, .velocity = normal * std::min(closing, 0.0)},
                       .surface = {.kinetic_friction = manifold.kinetic_friction}});
    }
  };
  state.pairs.for_each_of(body, [&](std::uint32_t pair) {
    if (state.pairs[pair].touching) state.contacts.for_each_from(state.pairs[pair].manifold, add_contact);
  });
}

WallFinder::WallFinder() { sphere_.convex.polytope = &unit_cube(); }

std::span<const Wall> WallFinder::find(const Scenery& scenery, const Ball& ball, const BallCourse& course,
                                       std::span<const std::uint32_t> bodies) {
  sphere_.convex.radius = ball.radius;
  sphere_.size = 2 * ball.radius;
  walls_.clear();
  const Zone zone = Zone::along(course.start.position, course.start.position + course.way, ball.radius + course.margin);
  for (const bool dynamic : {true, false})
    for (const std::uint32_t body : bodies)
      if (scenery.state().bodies.traits[body].dynamic() == dynamic && scenery.may_meet(body, ball.layering, zone))
        add_walls({scenery, ball, course, bodies}, body);
  return walls_;
}

void WallFinder::add_walls(const Search& search, std::uint32_t body) {
  const auto& [scenery, ball, course, bodies] = search;
  const RigidState& state = scenery.state();
  const auto [from, to] = course.interval;
  const Transform pose = scenery.shape_pose(body, from);
  const Transform place{course.start.position};
  const Collider target{*data_of(state.bodies.shape[body]), pose, state.bodies.traits[body].dynamic()};
  const Collider sphere{sphere_, place, true};

  const Vec3d center = scenery.center(body, from);
  const double sweep = scenery.sweep(body) * (to - from);
  const bool whirls = sweep > ball.radius;
  const Spin spins[] = {{center, whirls ? scenery.turn(body) * (to - from) : Vec3d{}}, {place.position, {}}};
  const Approach approach{course.way - (scenery.center(body, to) - center), course.margin + sweep,
                          whirls ? &spins[0] : nullptr, state.settings.locks.position.any()};
  const auto covered = [&](const Brink& brink) { return !brink.of_b && is_covered(search, body, brink); };
  if (target.shape.composite()) {
    const auto any = [](const Touch& /*touch*/) { return true; };
    for (const Touch& touch : composite_.collide(target, sphere, approach, covered, any))
      add_wall(search, body, pose.position, touch);
    return;
  }
  ClosestFeatures features;
  Encounter encounter{};
  collide(target, sphere, approach, {}, features, covered, encounter);
  if (encounter.patch.count != 0) add_wall(search, body, pose.position, encounter);
}

void WallFinder::add_wall(const Search& search, std::uint32_t body, const Vec3d& origin, const Touch& touch) {
  const auto& [scenery, ball, course, bodies] = search;
  const RigidState& state = scenery.state();
  const Vec3d& normal = touch.patch.normal;
  const auto& [point, gap] = touch.patch.points[0];
  const Axes locked = state.settings.locks.position;
  if (!locked.leaves_free(normal)) return;
  const bool passing = gap < -0.1 * ball.radius || !stops(state.bodies, body, normal);
  if (state.bodies.traits[body].one_way && passing) return;

  const Vec3d place = touch.time > 0 ? origin + point : course.start.position - normal * (ball.radius + gap);
  const double stretch = 1 / length(locked.drop(normal));
  walls_.push_back({body, locked.drop(normal) * stretch, gap * stretch, place,
                    scenery.surface(body, course.interval.from, place, normal, course.start.velocity),
                    state.materials->between(ball.material, state.bodies.material(body, touch.materials[0]))});
}

bool WallFinder::is_covered(const Search& search, std::uint32_t owner, const Brink& brink) {
  const Bodies& bodies = search.scenery.state().bodies;
  const Zone zone = Zone::along(brink.point, brink.point, brink.tolerance);
  return std::ranges::any_of(search.bodies, [&](std::uint32_t body) {
    if (body == owner ? !bodies.traits[body].composite : !search.scenery.may_meet(body, search.ball.layering, zone))
      return false;
    const Transform pose = search.scenery.shape_pose(body, search.course.interval.from);
    return is_near_point({*data_of(bodies.shape[body]), pose}, brink.point, brink.tolerance,
                         body == owner ? std::optional(brink.piece) : std::nullopt, pieces_);
  });
}

}  // namespace visviva::detail
